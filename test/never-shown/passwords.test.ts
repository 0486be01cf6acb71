import { expect, test } from 'vitest'
import { masked } from '../../src/repo/never-shown/present.js'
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

test.each(['$uperS3cret', '$2b$12$abcdefghijklmnopqrstuv', 'a#b', '1234', 'with spaces in it', '%(not', 'Null0'])(
  'the password %j is masked',
  (password) => {
    expect(masked('app.ini', `password = ${password}`)).toBe('password = [masked]')
  },
)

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
  ['login.ts', "const password = 'shown, since this is source'"],
])('%s: %j is left as it is', (path, text) => {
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
