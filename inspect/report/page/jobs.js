function showJobs(target) {
  const source = ["Source", (job) => assetLink(target, job.asset)];
  const why = ["Why", (job) => job.why, "why"];
  const durationOf = (job) => job.duration;

  const slowest = largestFirst(target.jobs.filter((job) => job.duration > 0), durationOf);
  fillSection("slowest", "Slowest jobs", "", table(slowest, [
    ["Source", (job) => withBar(assetLink(target, job.asset), job.duration / slowest[0].duration, job.ending)],
    ["Time", (job) => formatTime(job.duration), "number"],
    ["Builder", (job) => job.name ? `${job.builder}: ${job.name}` : job.builder, "narrow"],
    ["Outcome", (job) => outcome(job.ending), "narrow"],
    why,
  ]));

  const restored = slowest.filter((job) => job.ending === "restored");
  fillSection("restored", "Cache hits", "restored from a cache, or from another platform",
    table(restored, [source, why, ["Time", (job) => formatTime(job.duration), "number"]], 5));

  const pruned = largestFirst(jobsThat(target, "pruned"), (job) => job.usualDuration);
  fillSection("pruned", "Saved by pruning", "their inputs came out the same",
    table(pruned, [source, why, ["Saved", (job) => formatTime(job.usualDuration), "number"]], 5));

  fillSection("builders", "Time by builder", "",
    tallyTable(tally(slowest, (job) => job.builder, durationOf), ["Builder", "Jobs", "Time"], formatTime));
}

