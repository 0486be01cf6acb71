/** Programs of the system, which run none of a project's code. */
const TOOL =
  'git|ls|ps|cat|uname|which|open|xdg-open|tar|gzip|unzip|diff|stty|tput|sysctl|chmod|ffmpeg|openssl|ssh-keygen'
const STARTING_CALL = new RegExp(
  String.raw`\b(?:(?:spawn|exec|fork|system|popen)\w{0,12}|x|Command(?:::new|\w{0,8})|ProcessBuilder|subprocess\.\w{1,16}|Popen)\(\s{0,40}(\[?["'${'`'}](?:${TOOL})["'${'`'} ])?`,
  'g',
)

/** Many tests start git to set up a repository, and products ask the system about itself. */
export function startsOnlyTools(text: string): boolean {
  const programs = [...text.matchAll(STARTING_CALL)].map(([, isTool]) => isTool !== undefined)
  return (
    programs.length > 0 &&
    programs.every(Boolean) &&
    !/playwright|puppeteer|selenium|webdriver|\$`|_BIN_EXE|_bin\b/.test(text)
  )
}

/** The files and modules in quoted command lines, as in `"python -m shop.worker --once"`. */
export function namesInCommands(text: string): string[] {
  return [...text.matchAll(/["'`][\w./-]{1,60}((?: [^\s"'`]{1,200}){1,12})/g)].flatMap(([, rest]) =>
    rest!.split(' ').filter((word) => /^[\w./-]*\w[./]\w[\w./-]*$/.test(word)),
  )
}
