import type { Target } from "../protocol/commands/target.ts";
import type { Client } from "./client.ts";
import { Locator } from "./locator.ts";
import { LocatorQueries } from "./locator-queries.ts";

/** The client's methods that make locators. */
export abstract class Finder extends LocatorQueries {
  locator(this: Client, target: Target): Locator {
    return new Locator(this, target);
  }
}
