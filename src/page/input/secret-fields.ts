const SECRET =
  "input:is([type=password i], [autocomplete*=password i], [autocomplete*=one-time-code i])";

/** Knows the fields for passwords and codes. One stays so after a "show" button has made it plain text. */
export class SecretFields {
  readonly #fields = new WeakSet<object>();

  constructor() {
    new MutationObserver((records) => {
      for (const { target, oldValue } of records)
        if (oldValue?.toLowerCase() === "password") this.#fields.add(target);
    }).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  }

  has(target: unknown): boolean {
    if (!(target instanceof Element)) return false;
    if (target.matches(SECRET)) this.#fields.add(target);
    return this.#fields.has(target);
  }
}
