export interface Token {
  /** Without its quotes and escapes. */
  text: string;
  /** Where it stands in the line, quotes included. */
  start: number;
  end: number;
}

export interface TokenizedLine {
  tokens: Token[];
  /** The quote or backslash that the line ends inside. The last token is then unfinished. */
  open?: { mark: string; at: number };
}

/** Spaces after the backslash cannot be seen, so they do not spoil it. */
const CONTINUATION = /\\[ \t]*\r?\n/y;
const COMMENT = /#[^\n]*/y;
const BARE_TEXT = /[^\s'"\\]+/y;
/** As in a shell, any other backslash between double quotes stays, so `"\d"` is a pattern still. */
const QUOTED_ESCAPE = /\\(?:\r?\n|(["\\$`]))/g;

/** Splits a command line. It never throws, so it also serves a line that is still being typed. */
export function tokenize(line: string): TokenizedLine {
  const tokens: Token[] = [];
  let token: Token | undefined;
  let atLineStart = true;
  for (let at = 0; at < line.length; ) {
    const skipped = matchAt(CONTINUATION, line, at) || (atLineStart && matchAt(COMMENT, line, at));
    if (skipped) {
      at += skipped.length;
    } else if (/\s/.test(line.charAt(at))) {
      token = undefined;
      atLineStart ||= line[at] === "\n";
      at++;
    } else {
      if (!token) {
        token = { text: "", start: at, end: at };
        tokens.push(token);
      }
      const { text, end } = pieceAt(line, at);
      token.text += text;
      token.end = Math.min(end, line.length);
      if (end > line.length) return { tokens, open: { mark: line.charAt(at), at } };
      atLineStart = false;
      at = end;
    }
  }
  return { tokens };
}

/** The command line that splits into exactly these words. */
export function joinArgv(argv: readonly string[]): string {
  return argv
    .map((word) => (/^[\w./:,=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(" ");
}

/** A quotation, an escape or a run of plain text. An unfinished one ends past the line. */
function pieceAt(line: string, at: number): { text: string; end: number } {
  const mark = line[at];
  if (mark === "\\") return { text: line.charAt(at + 1), end: at + 2 };
  if (mark !== "'" && mark !== '"') {
    const text = matchAt(BARE_TEXT, line, at);
    return { text, end: at + text.length };
  }
  let close = at + 1;
  while (close < line.length && line[close] !== mark) {
    close += mark === '"' && line[close] === "\\" ? 2 : 1;
  }
  const text = line.slice(at + 1, close);
  return { text: mark === '"' ? text.replace(QUOTED_ESCAPE, "$1") : text, end: close + 1 };
}

function matchAt(pattern: RegExp, line: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(line)?.[0] ?? "";
}
