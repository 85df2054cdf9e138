export const timeline = `
.timeline { position: relative; display: flex; grid-area: timeline; align-items: center; gap: 12px; padding: 0 8px 0 12px; border-top: 1px solid var(--line); }
.editor > .timeline { background: var(--raised); }
.mode { width: 72px; }
[data-state="recording"]::before { background: var(--bad); }
[data-state="replaying"], [data-state="seeking"] { color: var(--accent); }
.off { flex: 1; margin: 0; }
.off code { color: var(--string); white-space: nowrap; }
.files { display: contents; }

.track { position: relative; flex: 1; height: 30px; border-radius: 4px; background: #0f1116; outline-offset: 1px; cursor: pointer; touch-action: none; user-select: none; }
.track > * { position: absolute; top: 0; left: 0; height: 100%; pointer-events: none; }
.run { border-radius: 4px; background: #232733; }
.played { border-radius: 4px 0 0 4px; background: var(--selected); }
.track svg { width: 100%; overflow: visible; }
.track path { stroke: var(--kind); stroke-width: 2px; vector-effect: non-scaling-stroke; }
.timeline .input { --kind: var(--accent); }
.timeline .sound { --kind: var(--good); }
.timeline .wait { --kind: var(--warn); }
.timeline .mark { --kind: #d9a4ff; }
.timeline .error { --kind: #ff6464; }
.track .load { --kind: var(--dim); stroke-width: 1px; stroke-dasharray: 2 2; }
.playhead { width: 2px; margin-left: -1px; background: #fff; }
.playhead::before { content: ""; position: absolute; top: -4px; left: -4px; border: 5px solid transparent; border-top: 6px solid #fff; }
.cursor { z-index: 2; width: 1px; background: #fffa; }
.tip, .question { position: absolute; bottom: calc(100% + 10px); padding: 5px 10px; border: 1px solid #3a4050; border-radius: 6px; background: var(--control); box-shadow: 0 4px 16px #0008; }
.tip { width: max-content; max-width: 260px; }
.tip .key { display: block; padding: 0; overflow: hidden; border: 0; text-overflow: ellipsis; white-space: nowrap; }
.key::before { content: ""; display: inline-block; width: 7px; height: 7px; margin-right: 6px; border-radius: 2px; background: var(--kind); }
.question { z-index: 2; right: 8px; display: flex; flex-wrap: wrap; justify-content: end; gap: 6px; max-width: 320px; padding: 10px 12px; }
.question p { width: 100%; margin: 0; overflow-wrap: anywhere; }
.question .small { background: var(--hover); }

.seek-cover { position: fixed; background: #0a0b0f 0 0 / 100% 100%; }
`;
