export const HOST_LIMITS = {
  ports: { first: 7800, last: 7849 },
  /** How long calls wait for a page that went away, in case it is reloading. */
  reloadMs: 5000,
  /** One message on a page's link. It holds a capture of the largest size, in base64. */
  linkMessageBytes: 500 * 1024 * 1024,
  /** How long a stopping host lets its last answers travel. */
  closeMs: 1000,
  /** How long a client waits for a host to say that it is there. */
  greetingMs: 5000,
} as const;
