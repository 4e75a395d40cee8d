function showJobs(target) {
  const source = ["Source", (job) => assetLink(target, job.asset)];
  const why = ["Why", (job) => job.why, "why"];
  const start = ["Start", (job) => formatStart(job.start), "number"];
  const time = ["Time", (job) => formatTime(job.duration), "number"];
  const builder = ["Builder", (job) => job.name ? `${job.builder}: ${job.name}` : job.builder, "narrow"];
  const durationOf = (job) => job.duration;

  const waiting = jobsThat(target, "waiting");
  fillSection("waiting", "Waiting jobs", "they need something that has failed",
    table(waiting, [source, builder, why], 5));
  document.getElementById("waiting").hidden = waiting.length === 0;

  const slowest = largestFirst(target.jobs.filter((job) => job.duration > 0), durationOf);
  fillSection("slowest", "Slowest jobs", "", table(slowest, [
    ["Source", (job) => withBar(assetLink(target, job.asset), job.duration / slowest[0].duration, job.ending)],
    start,
    time,
    builder,
    ["Outcome", (job) => outcome(job.ending), "short"],
    why,
  ]));

  const restored = slowest.filter((job) => job.ending === "restored");
  fillSection("restored", "Cache hits", "restored from a cache, or from another platform",
    table(restored, [source, time, why], 5));

  const pruned = largestFirst(jobsThat(target, "pruned"), (job) => job.usualDuration);
  fillSection("pruned", "Saved by pruning", "their inputs came out the same",
    table(pruned, [source, ["Saved", (job) => formatTime(job.usualDuration), "number"], why], 5));

  fillSection("builders", "Time by builder", "",
    tallyTable(tally(slowest, (job) => job.builder, durationOf), ["Builder", "Jobs", "Time"], formatTime));
}

