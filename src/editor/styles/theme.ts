/** Colours, type and the controls that every panel uses. Nothing moves, so nothing costs frames. */
export const theme = `
.editor, .overlay, .launcher, .viewer {
  --base: #14161c; --raised: #1b1e26; --control: #262a35; --hover: #313644; --line: #2b2f3b;
  --text: #e2e5ee; --dim: #969db1; --accent: #7cb7ff; --selected: #223a5e;
  --good: #62d79b; --warn: #f2c466; --bad: #ff8a8a; --number: #9fd9ff; --string: #e8c58f;
  --mono: 12px/18px ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  color: var(--text); color-scheme: dark; direction: ltr;
  font: 12.5px/18px system-ui, -apple-system, "Segoe UI", sans-serif;
}
* { box-sizing: border-box; min-width: 0; scrollbar-width: thin; scrollbar-color: #3d4354 transparent; }
[hidden] { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
button, input, select, textarea { margin: 0; padding: 0; border: 0; background: none; color: inherit; font: inherit; }
button { cursor: pointer; text-align: left; }
::placeholder { color: var(--dim); opacity: 0.8; }
b { font-weight: 600; }
.dim { color: var(--dim); }
.mono { font: var(--mono); }
.scrolls { flex: 1; min-height: 0; overflow: auto; overscroll-behavior: contain; }
.hint, [data-empty]:empty::before { display: block; margin: 0; padding: 10px 14px; color: var(--dim); }
[data-empty]:empty::before { content: attr(data-empty); }
.hint:empty { display: none; }

.icon { flex: none; width: 16px; height: 16px; fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linecap: round; stroke-linejoin: round; }
.icon-play, .icon-pause, .icon-step, .icon-back, .icon-stop { fill: currentColor; }
.icon-logo { color: var(--accent); stroke-width: 1.7; }
.mirrored { scale: -1 1; }
.tool { display: grid; flex: none; place-items: center; width: 30px; height: 26px; border-radius: 5px; color: #c3c9da; }
.tool:hover, .small:hover { background: var(--hover); color: #fff; }
.tool:disabled { background: none; color: #5b6277; cursor: default; }
.tool[aria-pressed="true"] { background: var(--selected); color: var(--accent); }
.small { flex: none; padding: 1px 9px; border-radius: 4px; background: var(--control); color: var(--text); font: 11.5px/18px system-ui, sans-serif; text-decoration: none; }
.twisty { display: grid; flex: none; place-items: center; width: 18px; height: 18px; color: var(--dim); }
.twisty .icon { width: 12px; height: 12px; stroke-width: 1.8; }
[aria-expanded="true"] > .twisty .icon { rotate: 90deg; }

.state { display: inline-flex; flex: none; align-items: center; gap: 6px; color: var(--dim); white-space: nowrap; }
.state::before { content: ""; flex: none; width: 7px; height: 7px; border-radius: 50%; background: currentColor; }
[data-state="playing"], [data-state="met"] { color: var(--good); }
[data-state="paused"], [data-state="timedOut"], [data-state="interrupted"] { color: var(--warn); }
[data-state="pending"], [data-state="settling"] { color: var(--accent); }
[data-state="stalled"], [data-state="disconnected"], [data-state="failed"] { color: var(--bad); }
`;
