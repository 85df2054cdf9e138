export const panels = `
[role="tree"] { flex: 1; min-height: 0; padding: 4px 0; overflow: auto; overscroll-behavior: contain; contain: strict; user-select: none; }
[role="treeitem"] { display: flex; align-items: center; height: 22px; padding: 0 10px 0 calc(6px + var(--level) * 13px); white-space: nowrap; cursor: default; content-visibility: auto; }
[role="treeitem"]:hover, .member:hover, [role="option"]:hover { background: #ffffff09; }
[role="treeitem"][aria-selected="true"] { background: var(--selected); }
[role="tree"][aria-activedescendant]:focus-visible { outline: 0; }
[role="tree"]:focus-visible [aria-selected="true"] { outline: 2px solid var(--accent); outline-offset: -2px; }
[role="treeitem"]:not([aria-expanded]) .twisty { visibility: hidden; }
[role="treeitem"] .name, .note, .subject, .name span, .value, .caption, .observed { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.note { flex: 1 1000 auto; padding-left: 10px; font-size: 11.5px; text-align: right; }
.unseen .name { color: var(--dim); font-style: italic; }
.special .name { color: var(--accent); }

.subject { flex: 1; color: var(--dim); }
.pane-head input { width: 104px; padding: 2px 7px; border-radius: 4px; background: var(--base); }
.inspector .scrolls { contain: strict; }
.locator-bar { flex: none; }
.locator { display: flex; align-items: center; padding: 2px 4px 2px 12px; border-bottom: 1px solid var(--line); background: #0f1116; }
.locator code { flex: 1; max-height: 54px; overflow: auto; color: var(--string); font: var(--mono); overflow-wrap: break-word; }
.others { display: flex; flex-wrap: wrap; gap: 4px 6px; padding: 5px 12px; border-bottom: 1px solid var(--line); }
.others .small { max-width: 140px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.members { padding: 4px 0; }
.member { display: grid; grid-template-columns: 50% 1fr; align-items: center; min-height: 24px; padding: 1px 8px 1px 0; }
.member .name { display: flex; align-items: center; padding: 0 6px 0 calc(6px + var(--level) * 13px); color: #c3c9da; }
.member :is(textarea, select, .value) { width: 100%; padding: 1px 6px; border-radius: 4px; font: var(--mono); }
.member :is(textarea, select) { background: var(--control); }
.member select { height: 20px; padding: 0 2px; }
.member textarea { max-height: 96px; resize: none; field-sizing: content; }
.member input { justify-self: start; width: 14px; height: 14px; accent-color: var(--accent); outline-offset: 1px; }
.member [aria-invalid] { outline: 2px solid var(--bad); }
.value { color: var(--dim); }
.refusal { grid-column: 1 / -1; padding: 3px 0 4px 22px; color: var(--bad); font-size: 11.5px; overflow-wrap: anywhere; }
[data-type="number"] textarea { color: var(--number); }
[data-type="string"] textarea { color: var(--string); }

.command-line { position: relative; display: flex; flex: 1; align-items: center; border-left: 1px solid var(--line); background: #0f1116; }
.command-line > .icon { position: absolute; left: 8px; color: var(--accent); stroke-width: 1.8; pointer-events: none; }
.command-line input { flex: 1; height: 100%; padding: 0 10px 0 28px; font: var(--mono); }
[role="listbox"] {
  position: absolute; z-index: 2; inset: auto 6px calc(100% + 6px); max-height: min(250px, 40vh); padding: 4px; overflow: auto;
  border: 1px solid #3a4050; border-radius: 8px; background: var(--raised); box-shadow: 0 4px 16px #0008;
}
[role="option"] { padding: 3px 8px; overflow: hidden; border-radius: 4px; text-overflow: ellipsis; white-space: nowrap; cursor: pointer; }
[role="option"] b { display: inline-block; min-width: min(22ch, 45%); padding-right: 8px; font: var(--mono); }
[role="option"][aria-selected="true"] { background: var(--selected); }

.console { position: relative; display: flex; flex: 1; }
.console > .tool { position: absolute; top: 2px; right: 12px; background: var(--base); color: var(--dim); }
/* A reversed column keeps to its end as it grows, unless it has been scrolled. */
.from-end { display: flex; flex-direction: column-reverse; contain: strict; }
.from-end > .log { flex: 1 0 auto; }
.log:empty { padding-right: 36px; }
.line { display: flex; gap: 10px; padding: 2px 44px 2px 0; border-bottom: 1px solid #ffffff08; font: var(--mono); }
.margin { flex: none; min-width: 50px; color: var(--dim); text-align: right; }
.message { flex: 1; white-space: pre-wrap; overflow-wrap: anywhere; }
.line.debug { color: var(--dim); }
.line.warn { background: #f2c46610; }
.line.error { background: #ff8a8a10; }
.line.warn, .warned { color: var(--warn); }
.line.error, .answer.failed { color: var(--bad); }
.command .margin, .typed { color: var(--accent); }
.answer .thumbnail { width: 128px; margin: 3px 6px 3px 0; }
summary { cursor: pointer; }

.waits { container-type: inline-size; }
.wait { display: grid; grid-template-columns: 88px 3fr 1fr 170px 60px; align-items: center; gap: 0 10px; padding: 4px 12px; border-bottom: 1px solid #ffffff08; }
.condition, .why { overflow-wrap: anywhere; }
.observed { color: var(--number); }
.timing, .actions { text-align: right; white-space: nowrap; }
.why { grid-column: 2 / -1; }
@container (max-width: 620px) {
  .wait { grid-template-columns: 80px 1fr auto; }
  .actions { grid-area: 1 / 3; }
  .observed, .timing { grid-column: 2 / -1; text-align: left; }
}

.gallery { display: flex; flex-wrap: wrap; align-content: start; gap: 8px; container-type: size; }
.gallery:not(:empty) { padding: 7px 12px; }
.thumbnail { display: inline-flex; flex-direction: column; gap: 2px; width: clamp(128px, (100cqh - 22px) * 16 / 9, 176px); border-radius: 5px; outline-offset: 2px; font-size: 11.5px; }
.thumbnail .picture { width: 100%; aspect-ratio: 16 / 9; overflow: hidden; border: 1px solid var(--line); border-radius: 5px; background: #0a0b0f; object-fit: contain; }
.thumbnail:hover .picture { border-color: var(--accent); }
.caption { max-width: 100%; }
.saved { display: grid; place-items: center; padding: 6px; color: var(--dim); text-align: center; overflow-wrap: anywhere; }
`;
