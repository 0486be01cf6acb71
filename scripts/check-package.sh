#!/usr/bin/env bash
# Installs the packed tarball in a temporary folder, and uses it there as a program, a typed library and both servers.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT

(cd "$project" && npm pack --silent --pack-destination "$scratch" >/dev/null)
cd "$scratch"
git init -q .
echo '{ "private": true, "type": "module" }' >package.json
echo 'node_modules' >.gitignore
npm install --silent --ignore-scripts --no-audit --no-fund ./repo-context-*.tgz
megabytes=$(du -sm node_modules | cut -f1)
[ "$megabytes" -lt 80 ] || { echo "The installed package has grown to $megabytes MB." >&2; exit 1; }

printf 'export function refreshSession(id) {\n  return { id }\n}\n' >session.js
npx --no-install repo-context context refreshSession | tee answer.txt
grep -q '^session.js:1-3  refreshSession' answer.txt
npx --no-install repo-context search 'return { id }' --tokenizer o200k --json | grep -q '"symbol":"refreshSession"'
npx --no-install repo-context inspect file session.js | grep -q '1-3 refreshSession'
printf 'packages: [lib]\n' >pnpm-workspace.yaml
npx --no-install repo-context init >/dev/null
npx --no-install repo-context map check --strict
# An installed copy can pack itself for a repository that does not depend on it.
git init -q other
node_modules/.bin/repo-context init --ci github --root other >/dev/null
tar -xzf other/.github/repo-context.tarball -C other
node other/repo-context/bin/repo-context.js map check --strict
rm -rf other
npx --no-install repo-context skill install --format claude
grep -q '^npx --no-install repo-context orient' .claude/skills/repo-context/SKILL.md

cat >use.ts <<'TS'
import { findContext, loadRepoContext, whereRepositoryConcept } from 'repo-context'

const receipt = await findContext(loadRepoContext(), 'refreshSession', { budget: 500 })
// @ts-expect-error The options are typed.
await findContext(loadRepoContext(), 'refreshSession', { stage: 'ship' })
if (receipt.status !== 'ok' || receipt.data.items[0]?.path !== 'session.js') throw new Error(JSON.stringify(receipt))
const found = await whereRepositoryConcept(loadRepoContext(), 'refreshSession')
if (found.status !== 'ok' || found.data.matches[0]?.kind !== 'definition') throw new Error(JSON.stringify(found))
TS
"$project/node_modules/.bin/tsc" --strict --module nodenext --target es2022 use.ts
node use.js
# The official client starts the server as `setup` registered it.
npx --no-install repo-context setup claude >/dev/null
(cd "$project" && node --input-type=module - "$scratch") <<'JS'
import { readFileSync } from 'node:fs'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'

const cwd = process.argv[2]
const { command, args } = JSON.parse(readFileSync(`${cwd}/.mcp.json`, 'utf8')).mcpServers['repo-context']
const client = new Client({ name: 'check', version: '1' })
await client.connect(new StdioClientTransport({ command, args, cwd }))
const { content } = await client.callTool({ name: 'context_pack', arguments: { task: 'refreshSession' } })
await client.close()
if (!content[0].text.startsWith('session.js:1-3')) throw new Error(content[0].text)
JS

mkfifo "$scratch/.git/listening"
node_modules/.bin/repo-context serve --port 0 --repo app=. >.git/listening &
read -r _ _ url <.git/listening
ask() { curl --silent --show-error --fail --noproxy '*' "$@"; }
ask "$url/api/v1/code-graph/context-pack" --data '{"repo_id": "app", "keywords": ["refreshSession"]}' |
  grep -q '"ref":"ref://file/session.js#L1-L3"'
ask --get "$url/api/v1/read" --data-urlencode 'ref=ref://file/session.js#L2-L2' | grep -q '"text":"  return { id }"'
echo "The packed tarball works, and takes $megabytes MB."
