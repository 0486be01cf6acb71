export const TEST_WEIGHTS = {
  files: { namesake: 2, together: 4, imports: 1, uses: 1, usesRare: 1, nearness: 1 },
  lines: { namesake: 2, together: 4, imports: 1, uses: 2, usesRare: 1, nearness: 1 },
}
