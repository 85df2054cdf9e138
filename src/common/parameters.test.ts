import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { BUILT_INS } from "../protocol/commands/index.ts";
import { parseParameters } from "./parameters.ts";

enum Side {
  Left,
  FarRight,
}

const args = z.object({
  play_mode: z.enum(["oneShot", "loop_forever"]),
  note: z.string(),
  waves: z.array(
    z.object({ spawnSide: z.enum(Side), mask: z.int().meta({ flags: { Up: 1, Down: 2 } }) }),
  ),
  shape: z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("circle"), radius: z.number() }),
    z.object({ kind: z.literal("box"), side_length: z.number() }),
  ]),
});

const spelling = fc.constantFrom(
  (name) => name,
  (name) => name.toUpperCase(),
  (name) => name.replace(/[A-Z]/g, "_$&").toLowerCase(),
  (name) => name.replaceAll("_", "-"),
);
const settings = { seed: 1, numRuns: 300 };

test("keys and enum names read as declared however they are spelt, and free text stays", () => {
  const clean = fc.record({
    play_mode: fc.constantFrom("oneShot", "loop_forever"),
    note: fc.oneof(fc.string(), fc.constant("ONESHOT")),
    waves: fc.array(fc.record({ spawnSide: fc.constantFrom(0, 1), mask: fc.nat(3) })),
    shape: fc.constantFrom({ kind: "circle", radius: 1 }, { kind: "box", side_length: 2 }),
  });
  fc.assert(
    fc.property(clean, spelling, (parameters, spell) => {
      const keys = (object) =>
        Object.fromEntries(Object.entries(object).map(([key, value]) => [spell(key), value]));
      const typed = keys({
        play_mode: spell(parameters.play_mode),
        note: parameters.note,
        waves: parameters.waves.map(({ spawnSide, mask }) =>
          keys({
            spawnSide: spell(Side[spawnSide]),
            mask: spell(["", "Up", "Down", "Down, Up"][mask]),
          }),
        ),
        shape: keys({ ...parameters.shape, kind: spell(parameters.shape.kind) }),
      });
      expect(parseParameters("it", args, typed)).toEqual(parameters);
      expect(parseParameters("it", args, parameters)).toEqual(parameters);
    }),
    settings,
  );
});

test("any JSON in any parameter of a built-in is taken, or refused with its problems", () => {
  fc.assert(
    fc.property(fc.constantFrom(...BUILT_INS), fc.nat(), fc.jsonValue(), (spec, index, value) => {
      const names = [...Object.keys(spec.args.shape ?? {}), "__proto__"];
      try {
        parseParameters(spec.name, spec.args, { [names[index % names.length]]: value });
      } catch (error) {
        expect(error.errorCode).toBe("invalid_parameters");
        expect(error.details.problems.length).toBeGreaterThan(0);
      }
    }),
    { ...settings, numRuns: 2000 },
  );
});

test("every built-in has a lowercase tag, and describes itself and its parameters", () => {
  for (const { name, tags, description, args } of BUILT_INS) {
    expect(tags.join(), name).toMatch(/^[a-z][a-z/,]*$/);
    expect(description, name).toMatch(/\.$/);
    for (const [key, schema] of Object.entries(args.shape ?? {})) {
      expect(schema.description, `${name} ${key}`).toBeTruthy();
    }
  }
});

test("a number or a boolean in quotes reads as one, except where text is allowed", () => {
  const kinds = z.object({
    count: z.int(),
    on: z.boolean(),
    side: z.enum(Side),
    mask: z.int().meta({ flags: { Up: 1, Down: 2 } }),
    either: z.union([z.number(), z.string()]),
  });
  const given = { count: " 5", on: "FALSE", side: "1", mask: "3", either: "5" };
  const read = { count: 5, on: false, side: Side.FarRight, mask: 3, either: "5" };
  expect(parseParameters("it", kinds, given)).toEqual(read);
  expect(() => parseParameters("it", kinds, { ...given, count: "" })).toThrow("Expected a number");
});

test("a game's zod settings do not change the errors, which give a list of names once", () => {
  z.config({ customError: () => "Nein" });
  onTestFinished(() => void z.config({ customError: undefined }));
  const parse = () => parseParameters("it", z.object({ n: z.int().min(2) }), { n: 1, x: 0, y: 0 });
  expect(parse).toThrow('Unknown key "x". Unknown key "y". Valid: n. n: Too small');
});

test("an async refinement is refused with what to do instead", () => {
  const args = z.object({ name: z.string().refine(async () => true) });
  expect(() => parseParameters("it", args, { name: "a" })).toThrow("into its handler");
});
