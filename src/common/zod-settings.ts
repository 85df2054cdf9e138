/**
 * The build gives this to the bundled zod in place of the global settings that every copy of zod in
 * a page shares. Otherwise ours would take the game's error messages, or give it ours. Without
 * `jitless`, zod tries `new Function`, which a Content-Security-Policy reports.
 */
export const zodSettings = { jitless: true };
