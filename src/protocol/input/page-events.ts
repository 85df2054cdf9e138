// The timeline's events for what a person can do and the simulated devices cannot.

import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { LIMITS } from "../limits.ts";

/** A key with the fields of its `KeyboardEvent`, for any layout. */
export const physicalKey = lazily(() =>
  z.object({
    action: z.enum(["down", "up"]),
    code: z.string(),
    key: z.string(),
    keyCode: z.int().min(0).optional(),
    location: z.int().min(0).max(3).optional(),
    /** False if it types and moves nothing, since a `control` event holds what it did. */
    default: z.boolean().optional(),
  }),
);

/** A CSS selector. ` >>> ` goes on in an element's shadow root. */
const address = (): z.ZodString => z.string().trim().min(1);

/** What the browser has done to an `input`, a `select` or a `textarea`. */
export const control = lazily(() =>
  z.object({
    element: address(),
    focus: z.boolean().optional(),
    /** For a `select`, the indices of its chosen options will do too. */
    value: z.union([z.string(), z.array(z.int().min(0))]).optional(),
    selection: z.array(z.int().min(0)).length(2).optional(),
    /** Default: both if there is a value, and otherwise none. */
    events: z.array(z.enum(["input", "change"])).optional(),
  }),
);

/** Where an element, or with none the page, is scrolled to. */
export const scroll = lazily(() =>
  z.object({ element: address().optional(), x: z.number(), y: z.number() }),
);

export const resize = lazily(() => {
  const side = z.int().min(1).max(LIMITS.input.viewportSide);
  return z.object({ width: side, height: side });
});

export type PhysicalKey = z.output<ReturnType<typeof physicalKey>>;
export type ControlChange = z.output<ReturnType<typeof control>>;
export type Scroll = z.output<ReturnType<typeof scroll>>;
export type Resize = z.output<ReturnType<typeof resize>>;
