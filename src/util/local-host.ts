/** Whether a host is this machine by its very name. A name that only resolves to it may not stay so. */
export function isLocalHost(hostname: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}
