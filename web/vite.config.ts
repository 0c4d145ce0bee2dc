import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

export default defineConfig({
  plugins: [viteSingleFile()],
  assetsInclude: ["**/*.gz"],
  build: { target: "es2022", modulePreload: false, chunkSizeWarningLimit: 2500 },
});
