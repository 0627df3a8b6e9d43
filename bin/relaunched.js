// The launcher's channel closes however it ends. To outlive it would keep the data folder locked.
const followLauncher = () => process.kill(process.pid, "SIGKILL");

if (!process.connected) followLauncher();
process.on("disconnect", followLauncher);
process.channel?.unref();

await import("./tagalong.js");
