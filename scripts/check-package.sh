#!/usr/bin/env bash
# Installs the packed tarball in a temporary folder, and uses it there as a program and as a typed library.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

(cd "$project" && npm pack --silent --pack-destination "$scratch" >/dev/null)
cd "$scratch"
git init -q .
echo '{ "private": true, "type": "module" }' >package.json
echo 'node_modules' >.gitignore
npm install --silent --ignore-scripts --no-audit --no-fund ./repo-context-*.tgz

printf 'export function refreshSession(id) {\n  return { id }\n}\n' >session.js
npx --no-install repo-context context refreshSession | tee answer.txt
grep -q '^session.js:1-3  refreshSession' answer.txt
npx --no-install repo-context search 'return { id }' --tokenizer o200k --json | grep -q '"symbol":"refreshSession"'
npx --no-install repo-context inspect file session.js | grep -q '1-3 refreshSession'
printf 'packages: [lib]\n' >pnpm-workspace.yaml
npx --no-install repo-context init >/dev/null
npx --no-install repo-context map check --strict
npx --no-install repo-context skill install --format claude
grep -q '^npx repo-context orient' .claude/skills/repo-context/SKILL.md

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
echo 'The packed tarball works.'
