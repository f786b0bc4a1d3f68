//! Fits the default budgets of the solves and the cache to the memory that the process may use.

use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::engine::MIB;

/// The defaults where memory is plentiful.
const FULL_BUDGETS: MemoryBudgets = MemoryBudgets { solve_mb: 512, cache_mb: 64 };
/// What the rest of the process gets: bodies, answers, batches, connections and stacks. Under a limit
/// of less than twice this, it gets half of the limit.
const OVERHEAD_MB: usize = 256;

/// The values of `--solve-memory-mb` and `--cache-mb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryBudgets {
    pub solve_mb: usize,
    pub cache_mb: usize,
}

/// The most memory that this process can have, in MiB, if that is known: the machine's, or a lower limit.
pub fn limit_mb() -> Option<usize> {
    static LIMIT_BYTES: LazyLock<Option<u64>> =
        LazyLock::new(|| [machine_memory(), cgroup_limit(), data_limit()].into_iter().flatten().min());
    LIMIT_BYTES.and_then(|bytes| usize::try_from(bytes / MIB as u64).ok())
}

/// What the two budgets may add up to, under a limit of `limit_mb`.
pub fn room_mb(limit_mb: usize) -> usize {
    limit_mb - OVERHEAD_MB.min(limit_mb / 2)
}

/// The budgets that apply where no flag sets them.
pub fn defaults() -> MemoryBudgets {
    limit_mb().map_or(FULL_BUDGETS, fit)
}

/// Shrinks both budgets in proportion, if they would not fit under `limit_mb`.
fn fit(limit_mb: usize) -> MemoryBudgets {
    let wanted_mb = FULL_BUDGETS.solve_mb + FULL_BUDGETS.cache_mb;
    let shrink = |full_mb: usize| full_mb * room_mb(limit_mb).min(wanted_mb) / wanted_mb;
    MemoryBudgets { solve_mb: shrink(FULL_BUDGETS.solve_mb).max(1), cache_mb: shrink(FULL_BUDGETS.cache_mb) }
}

/// The machine's memory, without its swap.
fn machine_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // It stays 0 where it cannot be read.
    Some(system.total_memory()).filter(|&bytes| bytes > 0)
}

/// The limit of the process's control group and of those above it, as a container or systemd sets it.
fn cgroup_limit() -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let nothing_more = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing_more);
    Some(system.process(pid)?.cgroup_limits()?.total_memory)
}

/// The limit that `ulimit -d` or `prlimit --data` sets.
#[cfg(unix)]
fn data_limit() -> Option<u64> {
    rlimit::Resource::DATA.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY)
}

#[cfg(not(unix))]
fn data_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(target_os = "linux")]
    #[test]
    fn the_machines_memory_is_a_limit() {
        let table = std::fs::read_to_string("/proc/meminfo").unwrap();
        let total_kib: u64 = table.split_whitespace().nth(1).unwrap().parse().unwrap();
        assert_eq!(machine_memory(), Some(total_kib * 1024));
        assert!(limit_mb().unwrap() as u64 <= total_kib / 1024);
    }

    #[test]
    fn the_budgets_shrink_only_when_they_must_and_then_fit() {
        assert_eq!([fit(832), fit(1 << 30)], [FULL_BUDGETS; 2]);
        assert_eq!(fit(256), MemoryBudgets { solve_mb: 113, cache_mb: 14 });
        for limit_mb in 1..832 {
            let MemoryBudgets { solve_mb, cache_mb } = fit(limit_mb);
            assert!(solve_mb >= 1 && solve_mb + cache_mb <= room_mb(limit_mb), "{limit_mb}");
        }
    }
}
