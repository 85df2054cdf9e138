import { expect, test } from "vitest";
import { Area } from "../effect.ts";
import { findClamp, texelsWithin } from "./clamped-read.ts";

const SAMPLE = "texture(image, clamp(uv[1], box.xy, box.zw))";
const shader = (body, head = "") => `${head}
  uniform sampler2D image;
  uniform highp vec4 box;
  void main() { colour = ${SAMPLE} * 0.5; ${body} }`;

test("a sampler counts as clamped only if nothing else can reach it or its bounds", () => {
  expect(findClamp("", shader(`colour += ${SAMPLE};`))).toEqual({
    sampler: "image",
    bounds: "box",
  });
  for (const source of [
    shader("colour += texture(image, uv[0]);"),
    shader("colour += blur(image);"),
    shader("colour += texture(image, clamp(uv[0], other.xy, other.zw));"),
    shader("colour += texture(image, clamp(uv[0], box.xy, box.zw) + 0.1);"),
    shader(`vec4 box = vec4(0, 0, 1, 1); colour += ${SAMPLE};`),
    shader("", "#define clamp(at, low, high) at"),
  ])
    expect(findClamp("", source)).toBeUndefined();
  expect(findClamp("uniform sampler2D image;", shader(""))).toBeUndefined();
});

test("bounds on the centres of texels reach no further, and any others reach the next texel", () => {
  const within = (bounds, side = 8) =>
    texelsWithin(
      bounds.map((texels) => texels / side),
      side,
      side,
    );
  expect(within([0.5, 1.5, 4.5, 7.5])).toEqual(new Area(0, 1, 5, 8));
  expect(within([0.5, 1.4, 4.6, 7.5])).toEqual(new Area(0, 0, 6, 8));
  expect(within([0.4, 0.5, 4.5, 4.5])).toBeUndefined();
  expect(within([0.5, 0.5, 4.5, 7.6])).toBeUndefined();
  expect(within([4.5, 0.5, 0.5, 4.5])).toBeUndefined();
  expect(within([0.5, 0.5, 4.5, 4.5], 10)).toBeUndefined();
});
