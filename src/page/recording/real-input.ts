import { isIgnored } from "../platform/shadow-roots.ts";

const SENTENCE =
  "Keys and clicks that came from the browser, as page.keyboard's and page.mouse's do. On the stepped clock only sameframe's own input is recorded.";

/** A replay will lack this input, and must be able to say why it went another way. */
export function watchRealInput(omit: (sentence: string) => void): void {
  const note = ({ isTrusted, target }: Event): void => {
    if (isTrusted && !(target instanceof Element && isIgnored(target))) omit(SENTENCE);
  };
  for (const type of ["keydown", "pointerdown"]) window.addEventListener(type, note, true);
}
