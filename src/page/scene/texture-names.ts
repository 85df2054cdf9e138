import type { Pattern } from "../../protocol/commands/target.ts";
import { remembering } from "../../util/remembering.ts";
import { composed } from "../../util/text.ts";
import { patternTest } from "./patterns.ts";

/**
 * A resolution, a bundler's hash and the extensions. A hash has a digit or a capital inside it, and
 * is neither a numbered word (`idle-001`) nor a size (`1024x768`).
 */
const DECORATION =
  /(?:@[\d.]+x)?(?:-(?![A-Z]?[a-z_-]*\d+(?:x\d+)?\.)(?=.{0,7}(?:\d|[a-zA-Z_-][A-Z]))[\w-]{8})?(?:\.[a-z]\w{1,4})+$/;

/** What a texture is likely to be called in the game's code: `ruby` for `/img/ruby@2x.png?v=3`. */
export function shortTextureName(name: string): string {
  const file = fileOf(name);
  return file.slice(file.lastIndexOf("/") + 1).replace(DECORATION, "") || name;
}

export function textureTest(wanted: string | Pattern): (name: string) => boolean {
  return remembering(typeof wanted === "string" ? endingTest(wanted) : fileTest(wanted));
}

/** The page's own address is left out, or `/host/` would find every texture on localhost. */
function fileTest(wanted: Pattern): (name: string) => boolean {
  const fits = patternTest(wanted);
  return (name) => fits(shortTextureName(name)) || fits(fileOf(name).replace(/^\w+:\/\/[^/]*/, ""));
}

/** Tests for a whole name or the end of a URL, with or without its decoration. */
function endingTest(wanted: string): (name: string) => boolean {
  const lower = (name: string): string => composed(name).toLowerCase();
  const whole = lower(wanted);
  const ending = `/${whole.replace(/^\.?\//, "")}`;
  return (name) => {
    const file = `/${fileOf(name)}`;
    const extension = /\.\w+$/.exec(file)?.[0] ?? "";
    const plain = file.replace(DECORATION, "");
    const forms = [file, file.slice(0, file.length - extension.length), plain, plain + extension];
    return lower(name) === whole || forms.some((form) => lower(form).endsWith(ending));
  };
}

function fileOf(url: string): string {
  const file = url.replace(/[?#].*/, "");
  try {
    return decodeURI(file);
  } catch {
    return file;
  }
}
