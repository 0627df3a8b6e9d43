import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  root: "src/web",
  plugins: [react()],
  worker: { format: "es" },
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The content security policy allows no font or worklet from a data: address.
    assetsInlineLimit: 0,
    // Served over loopback, where one file loads sooner than several.
    chunkSizeWarningLimit: 1_000,
  },
});
