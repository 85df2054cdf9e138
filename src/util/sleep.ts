/** Real time, since in the page a bare `setTimeout` is the browser's own. */
export function sleep(ms = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
