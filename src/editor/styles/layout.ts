/** The two placements. Docked in a 1280x720 window, it leaves a gap of exactly 960x540. */
export const layout = `
.editor { position: fixed; display: grid; }
.editor > * { min-height: 0; background: var(--base); pointer-events: auto; }
.toolbar { grid-area: toolbar; }
.hierarchy { grid-area: hierarchy; }
.inspector { grid-area: inspector; }
.drawer { grid-area: drawer; }
.editor > .stage { grid-area: stage; background: none; pointer-events: none; }

.docked {
  --usual-drawer: clamp(100px, 100vh - 620px, 30vh); --drawer: var(--usual-drawer);
  inset: 0; pointer-events: none;
  grid-template:
    "toolbar toolbar" 40px
    "stage hierarchy" minmax(0, min(37vh, 100% - 80px - var(--drawer)))
    "stage inspector" minmax(0, 1fr)
    "timeline inspector" 40px
    "drawer inspector" var(--drawer) / minmax(0, 1fr) 320px;
}
/* A game that changed its size would not replay, so on the other clocks the drawer slides over it. */
.docked[data-clock="realtime"] { --drawer: var(--dragged, var(--usual-drawer)); }
.docked .drawer { align-self: end; height: max(100%, var(--dragged, 0px)); }
.docked .timeline { top: min(0px, var(--drawer) - var(--dragged, 0px)); }
.docked .pane { border-left: 1px solid var(--line); }
@media (min-width: 1540px) {
  .docked {
    grid-template:
      "toolbar toolbar toolbar" 40px
      "hierarchy stage inspector" minmax(0, 1fr)
      "hierarchy timeline inspector" 40px
      "hierarchy drawer inspector" var(--drawer) / 260px minmax(0, 1fr) 320px;
  }
  .docked .hierarchy { border-left: 0; border-right: 1px solid var(--line); }
}
@media (max-width: 960px) {
  .docked { --usual-drawer: max(160px, 26vh); }
  .docked .toolbar { gap: 10px; }
  .docked .brand span { display: none; }
}
@media (max-width: 760px) {
  .docked {
    --usual-drawer: 26vh;
    grid-template:
      "toolbar toolbar" 40px
      "stage stage" minmax(0, min(56vw, 40vh))
      "timeline timeline" 40px
      "hierarchy inspector" minmax(0, 1fr)
      "drawer drawer" var(--drawer) / 2fr 3fr;
  }
  .docked .toolbar { gap: 8px; }
  .docked :is(.brand, .toolbar .state, .detail, .readout .dim, .inspector h2) { display: none; }
}

.floating {
  --drawer: var(--dragged, 26%);
  top: 12px; right: 12px; width: min(400px, 100vw - 24px); height: min(820px, 100vh - 24px);
  grid-template: "toolbar" auto "timeline" 40px "hierarchy" minmax(0, 3fr) "inspector" minmax(0, 4fr) "drawer" var(--drawer) / 100%;
  overflow: clip; border: 1px solid #3a4050; border-radius: 10px; box-shadow: 0 6px 20px #0007;
}
.floating :is(.stage, .brand, .detail) { display: none; }
.floating .toolbar { flex-wrap: wrap; gap: 6px 10px; padding: 7px 8px; }
.floating .toolbar::after { content: ""; order: 1; width: 100%; margin-top: -6px; }
/* The toolbar's second row has room for these, and the track needs all that it can get. */
.floating .timeline .group { position: absolute; z-index: 2; right: 8px; bottom: calc(100% + 8px); }
.floating .timeline { padding-right: 12px; }
/* What is under the panel can be picked too. */
.overlay:has(.sheet:not([hidden])) ~ .floating { border-color: transparent; box-shadow: none; pointer-events: none; }
.overlay:has(.sheet:not([hidden])) ~ .floating > :not(.toolbar) { visibility: hidden; }
.floating .status:has(.small:not([hidden])) .state { display: none; }
.floating .toolbar .group:not([aria-label="Play mode"]) { order: 2; }
.floating [role="listbox"] { max-height: 30vh; }
.launcher {
  position: fixed; top: 12px; right: 12px; display: flex; align-items: center; gap: 8px; padding: 6px 12px 6px 10px;
  border: 1px solid #3a4050; border-radius: 16px; background: var(--raised);
}

.editor > .toolbar { position: relative; z-index: 2; display: flex; align-items: center; background: var(--raised); border-bottom: 1px solid var(--line); }
.toolbar { gap: 16px; padding: 0 12px; }
.brand { display: flex; flex: none; align-items: center; gap: 8px; font-size: 13.5px; font-weight: 600; }
.group { display: flex; flex: none; gap: 1px; padding: 1px; border-radius: 6px; background: var(--control); }
.readout { display: flex; flex: none; align-items: baseline; gap: 7px; }
.frame-number { min-width: 5ch; font: var(--mono); font-size: 14px; font-weight: 600; }
.status { display: flex; flex: 1; align-items: center; gap: 14px; }
.detail { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.notice {
  position: absolute; top: calc(100% + 8px); left: 12px; max-width: min(620px, 100% - 24px); padding: 7px 12px;
  border: 1px solid #3a4050; border-radius: 6px; background: var(--control); overflow-wrap: anywhere; pointer-events: none;
}
.notice:empty { padding: 0; border: 0; }
.notice.failed { border-color: #7c3b42; background: #3a1d22; color: #ffd4d4; }

.pane, .drawer { display: flex; flex-direction: column; }
.pane-head, .drawer-head { display: flex; flex: none; height: 32px; border-block: 1px solid var(--line); background: var(--raised); }
.pane-head { align-items: center; gap: 10px; margin-top: -1px; padding: 0 6px 0 12px; white-space: nowrap; }
h2 { flex: none; margin: 0; font: inherit; font-weight: 600; }
.drawer { position: relative; container-type: inline-size; }
@container (max-width: 640px) {
  .drawer-head { flex-wrap: wrap-reverse; height: auto; }
  .drawer .command-line { flex-basis: 100%; height: 32px; border-left: 0; border-bottom: 1px solid var(--line); }
  [role="tablist"] { height: 30px; }
}
.splitter { position: absolute; z-index: 1; inset: 0 0 auto; height: 5px; cursor: row-resize; touch-action: none; }
.splitter:hover { background: var(--accent); }
[role="tablist"] { display: flex; flex: none; padding: 0 4px; }
[role="tab"] { display: flex; align-items: center; gap: 6px; padding: 0 10px; color: var(--dim); }
[role="tab"]:hover { color: var(--text); }
[role="tab"][aria-selected="true"] { box-shadow: inset 0 -2px var(--accent); color: var(--text); }
.badge { padding: 0 6px; border-radius: 8px; background: var(--hover); color: var(--text); font-size: 11px; line-height: 16px; }
.badge:empty { display: none; }
#tab-Console .badge { background: #5a262c; color: #ffd4d4; }
.tab-panels, [role="tabpanel"] { display: flex; flex: 1; min-height: 0; }

.outline, .sheet { position: fixed; }
.sheet { inset: 0; cursor: crosshair; }
.outline { box-shadow: 0 0 0 2px var(--accent), 0 0 0 3px #000a; pointer-events: none; }
.outline.hovered { box-shadow: 0 0 0 1px var(--accent); background: #7cb7ff40; }
.outline span {
  position: absolute; bottom: calc(100% + 4px); left: -2px; max-width: 240px; padding: 0 6px; overflow: hidden; border-radius: 3px;
  background: var(--accent); color: #0a1526; font-size: 11.5px; font-weight: 600; text-overflow: ellipsis; white-space: nowrap;
}
.outline.tag-below span { top: min(100% + 4px, 80px); bottom: auto; }

.viewer { position: fixed; z-index: 3; inset: 0; display: flex; flex-direction: column; outline: 0; background: #0a0b0ff2; }
.viewer header { display: flex; flex: none; align-items: center; gap: 10px; min-height: 40px; padding: 0 12px; background: var(--raised); }
.viewer b { flex: none; }
.facts { flex: 1; overflow-wrap: anywhere; }
.viewer-picture { display: flex; flex: 1; align-items: center; justify-content: center; min-height: 0; padding: 20px; }
.viewer img { max-width: 100%; max-height: 100%; outline: 1px solid var(--line); }
`;
