//! The metrics of the build and of the process, under Prometheus's usual names.

use std::{fmt, time::SystemTime};

use prometheus_client::{
    collector::Collector,
    encoding::{DescriptorEncoder, EncodeMetric},
    metrics::{counter::ConstCounter, gauge::ConstGauge, info::Info},
    registry::Registry,
};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::solver::simd;

pub fn register(registry: &mut Registry) {
    let build = [("version", env!("CARGO_PKG_VERSION")), ("simd", simd::name())];
    registry.register("knightwalk_build", "The version, and the solvers' instruction set", Info::new(build));
    let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
    registry.register("process_start_time_seconds", "The start, in Unix time", ConstGauge::new(started));
    registry.register_collector(Box::new(UsageCollector));
}

/// Reads the process's memory and processor time at each scrape.
#[derive(Debug)]
struct UsageCollector;

impl Collector for UsageCollector {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let (Ok(mut system), Ok(pid)) = (System::new(), sysinfo::get_current_pid()) else { return Ok(()) };
        let usage = ProcessRefreshKind::nothing().with_memory().with_cpu().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, usage);
        let Some(process) = system.process(pid) else { return Ok(()) };

        let mut put = |name, help, metric: &dyn EncodeMetric| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        };
        put("process_resident_memory_bytes", "Resident memory.", &ConstGauge::new(process.memory()))?;
        let seconds = process.accumulated_cpu_time() as f64 / 1e3;
        put("process_cpu_seconds", "User and system processor time.", &ConstCounter::new(seconds))
    }
}
