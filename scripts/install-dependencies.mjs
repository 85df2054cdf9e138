// Plain JavaScript, because it runs before anything that could run TypeScript is installed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

const modifiedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// npm writes the second file at the end of every install.
if (modifiedAt("package-lock.json") > modifiedAt("node_modules/.package-lock.json")) {
  console.log("Installing the npm dependencies.");
  execSync("npm ci --include=dev --ignore-scripts", { stdio: "inherit" });
}
