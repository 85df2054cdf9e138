import { z } from "zod";
import { lazily } from "../../util/lazily.ts";
import { quote } from "../../util/text.ts";

const ADVICE = 'Give a path relative to the capture folder, such as "level1/victory.png".';

/** A path as people type it, checked by its text. The writer checks where it really leads. */
export const savePath = lazily(() =>
  z.string().transform((typed, context) => {
    const path = typed.trim().replaceAll("\\", "/");
    const problem = problemWith(path);
    if (problem) context.addIssue(`${quote(typed)} ${problem}. ${ADVICE}`);
    return path;
  }),
);

function problemWith(path: string): string | undefined {
  if (/^(\/|~\/|[a-z]:)/i.test(path)) return "is absolute, so it is outside the capture folder";
  if (path.split("/").includes("..")) return 'has "..", which can lead outside the capture folder';
  if (/\p{Cc}/u.test(path)) return "has a control character";
  if (!/[^/]\.png$/i.test(path)) return "does not name a .png file";
  return undefined;
}
