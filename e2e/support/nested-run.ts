import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { expect } from "@playwright/test";
import { ownEnvironment } from "./installed.ts";

const PLAYWRIGHT = path.resolve("node_modules/@playwright/test/cli.js");

/** Runs Playwright's command line, and gives its output even if tests fail. */
export function playwright(cwd: string, command: string, variables = {}) {
  const options = { cwd, env: { ...ownEnvironment(), ...variables }, maxBuffer: 1e8 };
  return new Promise<string>((resolve) => {
    execFile("node", [PLAYWRIGHT, ...command.split(" ")], options, (_, stdout) => resolve(stdout));
  });
}

/** Each test's result by its title, from the JSON reporter's output. */
export function resultsOf(output: string) {
  const report = JSON.parse(output.slice(output.indexOf('{\n  "config"')));
  expect(report.errors).toEqual([]);
  const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
  return Object.fromEntries(
    specsOf(report).map(({ title, tests }) => [title, tests[0].results[0]]),
  );
}

export const statusesOf = (results) =>
  Object.fromEntries(Object.entries(results).map(([title, { status }]) => [title, status]));

export const attached = (result, name) =>
  readFileSync(result.attachments.find((file) => file.name === name).path);
