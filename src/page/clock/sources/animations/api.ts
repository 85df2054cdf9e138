import { afterGetter, around, aroundSetter } from "../../../platform/patch.ts";
import type { Animations } from "./animations.ts";
import { followsTime, progressOf, targetOf } from "./progress.ts";
import type { GameTimeline } from "./timeline.ts";

/** Makes the Web Animations API behave, for the game, as if its animations ran freely on game time. */
export function patchAnimationApi(animations: Animations, timeline: GameTimeline): void {
  patchControls(animations, timeline);
  patchTimingUpdates(animations, timeline);
  patchReads(animations, timeline);
}

function patchControls(animations: Animations, timeline: GameTimeline): void {
  const { prototype } = Animation;
  /** Wraps one of the game's calls. `then` runs if the browser has accepted it. */
  const control =
    (then?: (animation: Animation, given: unknown) => void) =>
    (call: () => unknown, animation: Animation, given: unknown): unknown => {
      if (animations.unpatched || !(animation instanceof Animation)) return call();
      return animations.lend([animation], () => {
        const result = call();
        animations.playbackOf(animation).startTime = undefined;
        then?.(animation, given);
        return result;
      });
    };
  const setRate = (animation: Animation, rate: unknown): void => {
    animations.playbackOf(animation).rate = Number(rate);
  };

  for (const name of ["play", "finish", "cancel"]) around(prototype, name, control());
  for (const name of ["currentTime", "effect", "timeline"])
    aroundSetter(prototype, name, control());
  aroundSetter(prototype, "playbackRate", control(setRate));
  around(
    prototype,
    "updatePlaybackRate",
    control((self, given) => setRate(self, (given as unknown[])[0])),
  );
  around(
    prototype,
    "reverse",
    control((self) => setRate(self, -animations.playbackOf(self).rate)),
  );

  // A pause works at any rate, and lending would complete it too soon.
  around<Animation>(prototype, "pause", (call, animation) => {
    const rate = animation.playbackRate;
    call();
    animations.playbackOf(animation).pending = { at: timeline.now(), rate, wasRunning: false };
  });

  aroundSetter<Animation>(prototype, "startTime", (set, animation, start) => {
    if (typeof start !== "number" || !followsTime(animation))
      return control()(set, animation, start);
    // The browser would work the current time out from its own clock, with an error of its own.
    const seek = (): void => {
      const { rate } = animations.playbackOf(animation);
      if (animations.free || rate === 0) return;
      animation.currentTime = (timeline.now(animation.timeline ?? undefined) - start) * rate;
    };
    return control(seek)(() => set(start - timeline.offset), animation, start);
  });

  around(Element.prototype, "animate", (call) => {
    const animation = call() as Animation;
    animations.adopt(animation);
    return animation;
  });

  // At rate 0, an animation that is still in its delay would not be listed.
  for (const owner of [Document, ShadowRoot, Element]) {
    around<Node>(owner.prototype, "getAnimations", (call, node) => {
      if (animations.unpatched || !(node instanceof Node)) return call();
      const waiting = [...animations.held].filter(
        (held) => node.contains(targetOf(held)) && progressOf(held).iteration === null,
      );
      return animations.lend(waiting, call);
    });
  }
}

/** A finished animation that is made longer goes on from its start time, which must be the game's. */
function patchTimingUpdates(animations: Animations, timeline: GameTimeline): void {
  around<AnimationEffect>(AnimationEffect.prototype, "updateTiming", (call, effect) => {
    const animation = animations.ownerOf(effect);
    if (!animation || animations.free) return call();
    const playback = animations.playbackOf(animation);
    const start = animation.playState === "finished" ? playback.startTime : undefined;
    animations.lend([animation], () => {
      call();
      if (start === undefined) return;
      const time = (timeline.now(animation.timeline ?? undefined) - start) * playback.rate;
      animation.currentTime = Math.max(0, Math.min(time, progressOf(animation).endTime));
    });
    playback.startTime = start ?? playback.startTime;
  });
}

function patchReads(animations: Animations, timeline: GameTimeline): void {
  const { prototype } = Animation;
  const isHeld = (animation: Animation): boolean =>
    !animations.unpatched && animations.held.has(animation);

  // The browser starts an animation when it next renders, which can be any number of steps later.
  afterGetter<Animation, boolean>(prototype, "pending", (pending, animation) =>
    pending && isHeld(animation)
      ? animations.playbackOf(animation).pending?.at === timeline.now()
      : pending,
  );
  afterGetter<Animation, number>(prototype, "playbackRate", (real, animation) => {
    if (!isHeld(animation)) return real;
    const { rate, pending } = animations.playbackOf(animation);
    return pending && animation.pending ? pending.rate : rate;
  });
  afterGetter<Animation, number | null>(prototype, "startTime", (real, animation) => {
    if (!followsTime(animation)) return real;
    const { startTime, pending } = animations.playbackOf(animation);
    if (isHeld(animation)) {
      const starting = animation.pending && !pending?.wasRunning;
      return animation.playState === "paused" || starting ? null : (startTime ?? null);
    }
    if (real === null) return null;
    return (animation.playState === "finished" ? startTime : undefined) ?? real + timeline.offset;
  });
  afterGetter<AnimationTimeline, unknown>(
    AnimationTimeline.prototype,
    "currentTime",
    (real, self) => (real !== null && self instanceof DocumentTimeline ? timeline.now(self) : real),
  );
  afterGetter<AnimationPlaybackEvent, unknown>(
    AnimationPlaybackEvent.prototype,
    "timelineTime",
    (real, { isTrusted, target }) =>
      isTrusted && typeof real === "number" ? (target as Animation).timeline?.currentTime : real,
  );
}
