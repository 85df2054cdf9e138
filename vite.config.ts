import { sameframe } from "sameframe/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [sameframe({ editor: true, clock: "paced" })],
  optimizeDeps: { entries: ["index.html"] },
  build: { outDir: ".sameframe/demo" },
});
