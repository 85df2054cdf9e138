import { z } from "zod";
import { runtimeOptions } from "../../protocol/options.ts";

const port = z.int().min(0).max(65_535);

export const pluginOptions = runtimeOptions().extend({
  /** Puts the runtime and the discovered commands into a production build too. */
  build: z.boolean().optional(),
  /** Shows the editor in the page, wherever the runtime is. */
  editor: z.boolean().optional(),
  /** The host's port, or several to try in order. 0 is any. Default: the first free of 7800–7849. */
  port: z.union([port, z.array(port).min(1)]).optional(),
  /** Where `save_path` leads, relative to the project. Default: `.sameframe/captures`. */
  captureDir: z.string().optional(),
});

export type SameframeOptions = z.input<typeof pluginOptions>;
