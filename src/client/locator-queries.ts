import type { Target } from "../protocol/commands/target.ts";

/** The ways to name an object. On a locator, they look inside what it matches. */
export abstract class LocatorQueries<Locator> {
  abstract locator(target: Target): Locator;

  /** By text that it shows, or a part of it, in any case. A whole match wins over a part. */
  getByText(text: string | RegExp, { exact }: { exact?: boolean } = {}): Locator {
    return this.locator({ text, ...(exact && { exact }) });
  }

  getByLabel(label: string | RegExp): Locator {
    return this.locator({ label });
  }

  /** By its texture's file name, frame name or URL. */
  getByTexture(texture: string | RegExp): Locator {
    return this.locator({ texture });
  }

  /** By a registered type, an engine's type or a class name. */
  getByType(type: string): Locator {
    return this.locator({ type });
  }

  /** By the name of a property that holds it, which a minifier leaves alone. */
  getByField(field: string): Locator {
    return this.locator({ field });
  }
}
