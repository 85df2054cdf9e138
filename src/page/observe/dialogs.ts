import type { LogLevel } from "../../protocol/console-log.ts";
import { quote } from "../../util/text.ts";
import { around } from "../platform/patch.ts";

const ADVICE =
  'Playwright dismisses a dialog unless it is handled: page.on("dialog", (dialog) => dialog.accept()).';

/** Logs each dialog with its answer. Under Playwright nobody sees one, and it is dismissed at once. */
export function logDialogs(log: (level: LogLevel, message: string) => void): void {
  for (const name of ["alert", "confirm", "prompt"]) {
    around(window, name, (show, _, [message = ""]) => {
      const answer = show();
      // Turning an object into text would run the game's own `toString` a second time.
      const dialog = `${name}(${Object(message) === message ? "…" : quote(`${message}`)})`;
      if (answer === false || answer === null) log("warn", `${dialog} gave ${answer}. ${ADVICE}`);
      else log("info", answer === undefined ? dialog : `${dialog} gave ${quote(answer)}.`);
      return answer;
    });
  }
}
