// What the tests need besides packages and the build. Nothing here fails: a test that lacks it skips.
import { prepareBrowser } from "./prepare-browser.ts";
import { prepareModels } from "./prepare-models.ts";

prepareBrowser();
await prepareModels();
