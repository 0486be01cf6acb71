export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The `errno` name of a failed system call, such as `ENOENT`. */
export function systemCodeOf(error: unknown): string | undefined {
  return error instanceof Error && 'syscall' in error ? (error as NodeJS.ErrnoException).code : undefined
}
