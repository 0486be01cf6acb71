import { expect, test } from 'vitest'
import { masked } from '../../src/repo/never-shown/mask.js'
import { noise } from '../support/fake-secrets.js'
import { repository } from '../support/project.js'
import { everythingPrinted } from './everything-printed.js'

const PASSWORD = 'tr0ub4dor'

/** `§` stands for the password before masking, and for the mask after it. */
test.each([
  ['app.yml', 'password: §'],
  ['app.yml', 'db_password: "§" # rotate monthly'],
  ['app.yml', "adminPassword: '§'"],
  ['app.yml', 'db: { user: shop, password: §, port: 5432 }'],
  ['app.yml', 'password: |\n  §\n  §\nuser: shop'],
  ['app.yml', 'password:\n  §\nuser: shop'],
  ['app.yml', 'password: >- # folded\n  §'],
  ['app.yml', 'password: !!str §'],
  ['app.yml', 'passwords:\n  - §\n  - §\nuser: shop'],
  ['compose.yaml', 'environment:\n  - POSTGRES_PASSWORD=§\n  - POSTGRES_USER=shop'],
  ['compose.yaml', 'environment:\n  DB_PASSWORD: ${DB_PASSWORD:-§}'],
  ['deployment.yaml', '- name: DB_PASSWORD\n  value: §'],
  ['app.json', '{"password": "§", "user": "shop"}'],
  ['app.json', '{"db":{"clientSecret":"§"}}'],
  ['app.json', '{"password":\n  "§"}'],
  ['app.json', '{"name": "DB_PASSWORD", "value": "§"}'],
  ['app.json', '{"passwords": ["§", "§"], "user": "shop"}'],
  ['appsettings.json', '{"Default": "Server=db;Password=§"}'],
  ['app.toml', 'api_key = "§"'],
  ['app.toml', 'password = """\n§\n"""'],
  ['app.ini', '[db]\npasswd = §'],
  ['my.cnf', 'password=§'],
  ['redis.conf', 'requirepass §'],
  ['application.properties', 'spring.datasource.password=§'],
  ['application.properties', 'db.password §'],
  ['gradle.properties', 'password.admin=§'],
  ['.npmrc', '//registry.example.com/:_authToken=§'],
  ['.npmrc', '_auth=§'],
  ['.env.example', 'SECRET_KEY=§'],
  ['.env.example', 'DB_PASSWORD_2=§'],
  ['database.yml.sample', 'password: §'],
])('%s: %j is masked', (path, text) => {
  expect(masked(path, text.replaceAll('§', PASSWORD))).toBe(text.replaceAll('§', '[masked]'))
})

test.each([
  '$uperS3cret',
  '$2b$12$abcdefghijklmnopqrstuv',
  'a#b',
  '1234',
  'with spaces in it',
  '%(not',
  '!abc1',
  '*abc1',
  '{abc',
  'Ab1(x)',
  'Null0',
])('the password %j is masked', (password) => {
  expect(masked('app.ini', `password = ${password}`)).toBe('password = [masked]')
})

test.each([
  ['app.yml', 'password: ${DB_PASSWORD}'],
  ['app.yml', 'password: $DB_PASSWORD'],
  ['app.yml', 'password: "{{ vault_password }}"'],
  ['app.yml', "password: <%= ENV['DB_PASSWORD'] %>"],
  ['app.yml', 'password: *shared'],
  ['app.yml', 'password: # set at deploy time'],
  ['app.yml', 'password: !Ref DbPassword'],
  ['app.yml', 'password:\n  minLength: 8'],
  ['app.yml', 'password:\nuser: shop'],
  ['app.yml', 'password_min_length: 12\npassword_file: /run/secrets/db'],
  ['app.yml', 'bypass: everything\nshowPassword: False'],
  ['compose.yaml', 'secrets:\n  - db_password'],
  ['ci.yml', 'token: ${{ secrets.GITHUB_TOKEN }}\nid-token: write'],
  ['app.json', '{"password": null, "token": "", "secret": {"type": "string"}}'],
  ['package.json', '{"jsonwebtoken": "^9.0.0", "csrf-token": "^1.0.0", "generate-password": "^1.7.1"}'],
  ['ci.yml', 'run: docker run -v "$PWD":/code tests'],
  ['app.conf', '# The password is read from the environment'],
])('%s: %j is left as it is', (path, text) => {
  expect(masked(path, text)).toBe(text)
})

const CHOSEN = [
  ['settings.py', 'SECRET_KEY = "§"\nPOOL_SIZE = 5'],
  ['settings.py', "DATABASES = {'default': {'USER': 'shop', 'PASSWORD': '§'}}"],
  ['db.py', 'connect(host="db", password="§", port=5432)'],
  ['db.py', 'password: str = "§"'],
  ['db.py', 'password = b"§"'],
  ['db.py', 'config["password"] = "§"'],
  ['db.py', 'password = os.environ.get("DB_PASSWORD", "§")'],
  ['db.py', 'url = connect(os.getenv("DB_PASSWORD", "§"))'],
  ['db.py', 'password: SecretStr = Field(default="§")'],
  ['db.py', 'SECRET_KEY = (\n    "§"\n    "§"\n)'],
  ['db.py', 'PASSWORD = """§"""'],
  ['db.py', 'if password == "§":\n    pass'],
  ['db.py', 'requests.get(url, auth=("shop", "§"))'],
  ['db.py', 'HTTPBasicAuth("shop", "§")'],
  ['db.py', 'server.login("shop@example.com", "§")'],
  ['db.py', 'run(["redis-server", "--requirepass", "§"])'],
  ['db.py', 'dsn = "host=db;Password=§;user=shop"'],
  ['db.ts', "const dbPassword: string = '§'"],
  ['db.ts', 'export const JWT_SECRET = `§`'],
  ['db.ts', "const secret = process.env.SECRET || '§'"],
  ['db.ts', "const key = process.env.API_KEY ?? '§'"],
  ['db.ts', "const password =\n  '§'"],
  ['db.ts', "mailer({ auth: { user: 'shop', pass: '§' } })"],
  ['db.ts', "jwt.sign(payload, '§')"],
  ['db.ts', "fetch(url, { headers: { Authorization: 'Bearer §' } })"],
  ['db.ts', "headers.set('X-Api-Key', '§')"],
  ['db.ts', "const API_KEYS = ['§', '§']"],
  ['db.ts', String.raw`const body = "{\"password\":\"§\"}"`],
  ['Login.jsx', '<Database password="§" />'],
  ['db.go', 'password := "§"'],
  ['db.go', 'var dbPassword string = "§"'],
  ['db.go', 'var jwtSecret = []byte("§")'],
  ['db.go', 'redis.Options{Addr: addr, Password: "§"}'],
  ['db.go', 'req.SetBasicAuth("shop", "§")'],
  ['db.go', 'sql.Open("mysql", "shop:§@tcp(db:3306)/shop")'],
  ['db.rs', 'const DB_PASSWORD: &str = "§";'],
  ['db.rs', `static API_KEY: &'static str = "§";`],
  ['db.rs', 'let password = String::from("§");'],
  ['Db.java', 'private static final String PASSWORD = "§";'],
  ['Db.java', 'source.setPassword("§");'],
  ['Db.java', 'builder.password("§").build();'],
  ['Db.java', 'props.put("password", "§");'],
  ['Db.java', 'if (password.equals("§")) grant();'],
  ['Db.java', 'url = "jdbc:oracle:thin:shop/§@db:1521";'],
  ['Db.java', '@Value("${db.password:§}")'],
  ['Db.kt', 'val password: String? = "§"'],
  ['Db.cs', 'public string Password { get; set; } = "§";'],
  ['Db.cs', 'new NetworkCredential("shop", "§")'],
  ['Db.swift', 'let apiKey = "§"'],
  ['db.c', '#define WIFI_PASSWORD "§"'],
  ['db.c', 'static char password[] = "§";'],
  ['db.cpp', 'std::string password{"§"};'],
  ['db.rb', ":password => '§'"],
  ['db.rb', "set :password, '§'"],
  ['db.rb', "PASSWORD = ENV.fetch('PASSWORD') { '§' }"],
  ['db.php', "define('DB_PASSWORD', '§');"],
  ['db.php', "$db_password = '§';"],
  ['db.php', "'password' => env('DB_PASSWORD', '§'),"],
  ['db.exs', '@secret "§"'],
  ['db.exs', 'config :shop, secret_key_base: "§"'],
  ['db.clj', '{:password "§"}'],
  ['db.r', 'password <- "§"'],
  ['db.ps1', '$Password = ConvertTo-SecureString "§" -AsPlainText'],
  ['build.gradle', 'storePassword "§"'],
  ['users.sql', "CREATE USER shop WITH PASSWORD '§';"],
  ['users.sql', "CREATE USER 'shop'@'%' IDENTIFIED BY '§';"],
  ['settings.xml', '<server>\n  <password>§</password>\n</server>'],
  ['settings.xml', '<db:password type="plain">\n  §\n</db:password>'],
  ['settings.xml', '<password><![CDATA[§]]></password>'],
  ['users.xml', '<user name="shop" password="§"/>'],
  ['beans.xml', '<property name="password" value="§"/>'],
  ['beans.xml', '<property value="§" name="password"/>'],
  ['hibernate.xml', '<property name="connection.password">§</property>'],
  ['site.xml', '<name>db.password</name>\n<value>§</value>'],
  ['Web.config', '<add key="SmtpPassword" value="§" />'],
  ['Web.config', '<add connectionString="Server=db;Pwd=§;User=shop" />'],
  ['Info.plist', '<key>ApiKey</key>\n<string>§</string>'],
  ['Dockerfile', 'ENV DB_PASSWORD=§ DB_USER=shop'],
  ['Dockerfile', 'ENV DB_PASSWORD §'],
  ['Dockerfile.prod', 'ARG NPM_TOKEN=§'],
  ['Dockerfile', "RUN echo 'root:§' | chpasswd"],
  ['Dockerfile', 'CMD ["redis-server", "--requirepass", "§"]'],
  ['deploy.sh', 'export PGPASSWORD=§'],
  ['deploy.sh', 'db_pass=§; run'],
  ['deploy.sh', ': "${DB_PASSWORD:=§}"'],
  ['deploy.sh', 'tool --password § --user shop'],
  ['deploy.sh', "tool --api-key='§'"],
  ['deploy.sh', 'tool \\\n  --token § \\\n  --verbose'],
  ['deploy.sh', 'java -Ddb.password=§ -jar app.jar'],
  ['deploy.sh', 'mysql -u root -p§ shop'],
  ['deploy.sh', 'sshpass -p § ssh db'],
  ['deploy.sh', 'docker login -u shop -p § registry'],
  ['deploy.sh', 'echo § | docker login -u shop --password-stdin'],
  ['deploy.sh', 'redis-cli -h cache -a § ping'],
  ['deploy.sh', 'curl -u shop:§ https://example.com'],
  ['deploy.sh', 'curl -H "Authorization: Bearer §" https://example.com'],
  ['deploy.sh', "curl -H 'X-API-Key: §' https://example.com"],
  ['deploy.sh', 'curl "https://example.com/?api_key=§&page=2"'],
  ['deploy.sh', 'keytool -storepass § -list'],
  ['deploy.sh', 'openssl pkcs12 -passin pass:§'],
  ['deploy.sh', 'kubectl create secret generic db --from-literal=a=§ --from-literal=b=§'],
  ['bin/start', '#!/bin/sh\npassword=§'],
  ['start.bat', 'set DB_PASSWORD=§'],
  ['Makefile', 'DB_PASSWORD ?= §'],
  ['main.tf', 'provider "postgresql" {\n  password = "§"\n}'],
  ['main.tf', 'variable "db_password" {\n  type    = string\n  default = "§"\n}'],
  ['main.tf', 'parameter {\n  name  = "/shop/db/password"\n  type  = "SecureString"\n  value = "§"\n}'],
  ['main.tf', 'password = <<EOT\n§\nEOT'],
  ['main.tf', 'resource "kubernetes_secret" "db" {\n  data = {\n    db = "§"\n  }\n}'],
  ['shop.service', '[Service]\nEnvironment=DB_PASSWORD=§ PORT=80'],
  ['shop.service', 'Environment="DB_PASSWORD=§" "PORT=80"'],
  ['shop.service', 'ExecStart=/usr/bin/shop --password § --port 80'],
  ['nginx.conf', 'proxy_set_header Authorization "Bearer §";'],
  ['compose.yml', 'command: redis-server --requirepass §'],
  ['compose.yml', 'environment:\n  - "DB_PASSWORD=§"'],
  ['compose.yml', 'args:\n  - --password\n  - §\n  - --verbose'],
  ['list.yml', 'api_keys:\n  - §\n  - "§"'],
  ['list.yml', 'api_keys: [§, §]'],
  ['list.yml', 'tokens:\n  - §'],
  ['list.toml', 'api_keys = [\n  "§",\n  "§",\n]'],
  ['stack.yml', 'DbPassword:\n  Type: String\n  Default: §'],
  ['stack.json', '{"ParameterKey": "DbPassword", "ParameterValue": "§"}'],
  ['pod.yml', '- value: §\n  name: DB_PASSWORD'],
  ['postman.json', '{\n  "key": "api_key",\n  "value": "§"\n}'],
  ['.mcp.json', '{"headers": {"Authorization": "Bearer §"}}'],
  ['package.json', '{"scripts": {"db": "PGPASSWORD=§ psql"}}'],
  ['k8s.yaml', 'kind: Secret\nstringData:\n  db: §\n  file: |\n    §\n    §\n---\nkind: ConfigMap\ndata:\n  db: shown'],
  ['k8s.yaml', 'data:\n  db: "§"\nkind: Secret\nmetadata:\n  name: db'],
  ['k8s.yaml', 'items:\n- data:\n    db: shown\n  kind: ConfigMap\n- data:\n    db: §\n  kind: Secret'],
  ['k8s.yaml', 'kind: Secret\ndata: { db: §, cache: § }'],
  ['k8s.json', '{\n  "kind": "Secret",\n  "data": {\n    "db": "§"\n  }\n}'],
  ['k8s.json', '{"data":{"db":"§"},"kind":"Secret"}'],
  ['kustomization.yaml', 'secretGenerator:\n- name: db\n  literals:\n  - db=§\nnamespace: shop'],
  ['README.md', '```sh\nexport DB_PASSWORD=§\n```'],
  ['README.md', '```yaml\npassword: §\n```'],
  ['api.http', 'Authorization: Bearer §'],
  ['users.csv', 'user,password,role\nshop,§,admin\n"a, b","§",guest'],
  ['study.ipynb', String.raw`"source": ["password = \"§\"\n"]`],
]

/** Where the name or the syntax leaves doubt, the value has to look like no word. */
const GENERATED = [
  ['api.py', 'token = "§"'],
  ['api.py', 'MAILGUN_KEY = "§"'],
  ['api.py', 'PASSWORD_FOR_BACKUPS = "§"'],
  ['api.py', 'secret = decode("§", strict=True)'],
  ['api.py', 'PASSWORDS = {"shop": "§"}'],
  ['api.py', 'pairs = [("api_key", "§")]'],
  ['api.py', '# password: §'],
  ['api.py', 'CONFIG = """\npassword: §\n"""'],
  ['api.py', 'header = "Bearer §"'],
  ['Db.java', 'DriverManager.getConnection(url, "shop", "§")'],
  ['app.yml', 'passwords:\n  shop: §'],
  ['app.yml', 'secrets:\n  db: §'],
  ['app.json', '{"tokens": {"ci": "§"}}'],
  ['nginx.conf', 'proxy_set_header X-Api-Key §;'],
  ['README.md', 'The admin password is §.'],
  ['README.md', '**Password:** `§`'],
  ['README.md', '| Password | § |'],
  ['api.http', 'Cookie: §'],
  ['locales/en.json', '{"apiKey": "§"}'],
]

test.each([
  ...CHOSEN.flatMap((form) => ['opensesame', PASSWORD].map((secret) => [...form, secret])),
  ...[...CHOSEN, ...GENERATED].map((form) => [...form, noise(24, 'value')]),
  ...GENERATED.map((form) => [...form, 'Xk4heron8Qw2']),
])('%s: %j is masked when it is %s', (path, text, secret) => {
  const shown = masked(path, `${text.replaceAll('§', secret)}\n`)

  expect(shown).toBe(`${text.replaceAll('§', '[masked]')}\n`)
  expect(masked(path, shown)).toBe(shown)
})

test.each([
  'correct horse battery staple',
  'my super secret passphrase',
  'super-secret-key',
  'sésame',
  'padded ',
  'p@ss:w/rd!',
  ')+k#9&(z_%w',
  'pässwörd1',
  'a',
  '123456',
])('the password %j is masked in source', (password) =>
  expect(masked('db.py', `password = "${password}"`)).toBe('password = "[masked]"'),
)

test.each([
  ['lexer.py', 'token = lexer.next()'],
  ['lexer.py', 'token = "IDENTIFIER"\nif token == "while": pass\nEOF_TOKEN = "<eof>"'],
  ['login.py', 'password = request.form["password"]\nsecret = sha256Digest\nlogin(user, password=password1)'],
  ['login.py', 'key = ed25519PrivKey2\nuse(ed25519PrivKey2)'],
  ['login.py', 'password = getpass("Password: ")\npassword = os.environ["DB_PASSWORD"]'],
  ['login.py', 'password = f"{prefix}-suffix"\npassword = ""\npassword = None'],
  ['login.py', 'fields = ["username", "password", "email"]\nconfig.get("db", "password")'],
  ['login.py', 'parser.add_argument("--password", "-p", help="The password")'],
  ['login.py', 'PASSWORD_FIELD = "pw"\nRESET_PASSWORD = "reset_password"\nENV_PASSWORD = "DB_PASSWORD"'],
  ['login.py', 'print("password: " + password + "!")\nurl = "?password=" + quote(password) + "&a=1"'],
  ['login.py', 'errors = {"password": "This field is required."}'],
  ['login.ts', "interface Login { password: string; token: Base64Url }\ntype = hidden ? 'password' : 'email'"],
  ['login.ts', "fetch(url, { credentials: 'include', headers: { Authorization: `Bearer ${token}` } })"],
  ['login.ts', "const fr = { password: 'Mot de passe', forgotPassword: 'Oublié' }"],
  ['login.ts', "const routes = { password: '/account/password' }\nconst API_KEY = 'x-api-key'"],
  ['login.ts', "const apiKey = 'YOUR_API_KEY'\nconst cacheKey = 'v2a8b3c9d4e1'\nconst key = 'ctrl+f12'"],
  ['user.go', 'type User struct {\n\tPassword string `json:"password"`\n}'],
  ['form.html', '<label for="password">Password</label>\n<input type="password" name="password" value="">'],
  ['pom.xml', '<password>${env.DB_PASSWORD}</password>'],
  ['deploy.sh', 'PASSWORD=$(cat file)\nTOKEN="$1"\nmysql -p"$PASSWORD"\nmkdir -p build\nmysql -u root -p shop'],
  ['deploy.sh', 'docker login --password-stdin registry\ndocker run -p 5432:5432 -v $PWD:/app mysql'],
  ['main.tf', 'password = var.db_password\nsecret = "arn:aws:secretsmanager:eu-west-1:123456789012:secret:Db-a1B2c3"'],
  ['nginx.conf', 'proxy_pass backend;\nssl_certificate_key /etc/tls/key.pem;'],
  [
    'pod.yml',
    '- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db\n      key: password\n- name: A\n  value: b',
  ],
  ['k8s.yaml', 'kind: Secret\ndata:\n  db: {{ .Values.db | b64enc }}'],
  ['README.md', 'Pass the --password option.\n\nPassword: the one that you chose.\n\nSend a Bearer token.'],
  ['locales/en.json', '{"password": "Enter your password", "forgotPassword": "Forgot it?", "secret": "Hidden"}'],
  ['config/locales/de.yml', 'de:\n  password: Kennung\n  token: Merkmal'],
  ['messages_es.properties', 'login.password=Clave de acceso'],
  ['res/values/strings.xml', '<string name="password">Passcode</string>'],
  ['texts.json', '{"password": "Enter your password", "confirmPassword": "パスワード", "newPassword": "Password"}'],
])('%s: %j stays whole', (path, text) => {
  expect(masked(path, text)).toBe(text)
})

test('no command prints a password from a config file', async () => {
  const project = repository({ 'config/database.yml': `database:\n  user: shop\n  password: old-${PASSWORD}\n` })
  project.commit('Rotate', { 'config/database.yml': `database:\n  user: shop\n  password: new-${PASSWORD}\n` })
  const printed = await everythingPrinted(project, 'config/database.yml', 'password')

  expect(printed).toContain('-  password: [masked]\n+  password: [masked]')
  expect(printed).not.toContain(PASSWORD)
})

test('an old copy of a config file is masked too', async () => {
  const lines = (user) => `[db]\nhost = db.internal.test\nport = 5432\nuser = ${user}\npassword = ${PASSWORD}\n`
  const project = repository({ 'db.ini': lines('a') }).remove('db.ini')
  project.commit('Retire the config', { 'db.ini.old': lines('b') })

  expect((await project.read('git:HEAD', { level: 2 })).data.text).toContain(' password = [masked]')
})
