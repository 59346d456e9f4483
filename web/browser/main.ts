import { startCourse } from "./course";
import { keepForOffline } from "./offline";
import { startPlayground } from "./playground";
import { startReading } from "./reading";
import { Server } from "./server";
import { Site } from "./site";

async function start(): Promise<void> {
  const { dataset } = document.body;
  const hasArrived = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const isPlayground = "playground" in dataset;
  const hasSteps = document.querySelector("section") !== null;
  const listsSite = !hasSteps && document.querySelector('[href="playground.html"]') !== null;
  const site = isPlayground || listsSite || "kit" in dataset ? new Site(dataset.kit) : undefined;
  const keep = async (): Promise<boolean> => {
    if (!location.protocol.startsWith("http")) return false;
    return Boolean(await site?.files().catch(() => {})) && keepForOffline();
  };
  if (site && isPlayground) {
    await startPlayground(hasArrived, site);
  } else if (hasSteps) {
    await startReading(hasArrived, "served" in dataset ? new Server(dataset.lesson ?? "") : site);
  } else {
    return startCourse(site && keep());
  }
  dataset.ready = "";
  await keep();
}

void start();
