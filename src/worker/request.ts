import { z } from "zod";
import type { CatalogEntry } from "../protocol/catalog.ts";
import type { RequestOptions } from "../protocol/envelope.ts";
import { parseParameters } from "../protocol/parameters.ts";
import type { Catalog } from "./catalog.ts";

/** The longest delay that `setTimeout` honours. */
const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

const requestShape = z.object({
  command: z.string(),
  parameters: z.record(z.string(), z.unknown()).nullish(),
  verbose: z.boolean().optional(),
  omitNulls: z.boolean().optional(),
  whenReady: z.boolean().optional(),
  timeout: z.number().positive().max(LONGEST_TIMEOUT_MS).optional(),
});

export interface BoundRequest extends RequestOptions {
  entry: CatalogEntry;
  parameters: Record<string, unknown>;
}

/** Checks a request from any client and finds the command that it names. */
export function bindRequest(request: unknown, catalog: Catalog): BoundRequest {
  const { command, parameters, ...options } = parseParameters(
    "the request",
    requestShape,
    request,
    "invalid_request",
  );
  return { ...options, entry: catalog.get(command), parameters: parameters ?? {} };
}
