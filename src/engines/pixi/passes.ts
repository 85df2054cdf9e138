import type { Container, Renderer } from "pixi.js";

/** The renders that make up a renderer's screen: one that clears it, and any drawn on top. */
export class Passes<Pass extends { container: Container }> {
  app: { stage: Container } | undefined;
  #passes: Pass[] = [];

  add(pass: Pass, clears: boolean): void {
    const below = clears ? [] : this.#passes;
    this.#passes = [...below.filter(({ container }) => container !== pass.container), pass];
  }

  /** Those that can be drawn again. */
  get live(): Pass[] {
    return this.#passes.filter(({ container }) => container.visible && !container.destroyed);
  }

  /** A game may leave its application's stage empty, and render a container of its own. */
  get stage(): Container | undefined {
    const own = this.app?.stage;
    return own?.children.length ? own : (this.#passes[0]?.container ?? own);
  }

  /** The trees that make up the screen, from the back. The stage is one of them. */
  get roots(): Container[] {
    const { stage } = this;
    const drawn = this.#passes.map(({ container }) => container);
    const roots = drawn.filter((root) => root === stage || !(root.parent || root.destroyed));
    if (!stage) return [];
    return roots.includes(stage) ? roots : [stage];
  }

  /** The stage first, as a view gives them. */
  get trees(): Container[] {
    const { stage, roots } = this;
    return stage ? [stage, ...roots] : [];
  }

  /** The built-in roots for member paths. */
  get named(): Record<string, unknown> {
    const { app, stage } = this;
    return { ...(app && { app }), ...(stage && { stage }) };
  }
}

/** A renderer, and what it last drew. */
export interface Screen {
  readonly renderer: Renderer;
  readonly stage: Container | undefined;
  readonly roots: Container[];
}
