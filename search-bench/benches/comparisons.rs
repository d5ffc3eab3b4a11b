//! Every comparison as a criterion group, with a function for each side.

use criterion::{Criterion, SamplingMode, Throughput};
use search_bench::{Workloads, each_comparison};

fn main() -> anyhow::Result<()> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(std::time::Duration::from_millis(300))
        .measurement_time(std::time::Duration::from_secs(2))
        .configure_from_args();
    // `cargo test --all-targets` runs this too, in a debug build and without `--bench`.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    let workloads = if is_timed { Workloads::from_env()? } else { Workloads::Small };
    each_comparison(
        &workloads,
        |_| true,
        |mut comparison| {
            let mut group = criterion.benchmark_group(&comparison.name);
            group.sampling_mode(SamplingMode::Flat);
            group.throughput(Throughput::Elements(comparison.queries as u64));
            for (side, name) in comparison.sides.clone().into_iter().enumerate() {
                group.bench_function(name, |bencher| {
                    bencher.iter(|| comparison.pass(side).unwrap());
                    comparison.check().unwrap();
                });
            }
            group.finish();
            Ok(())
        },
    )?;
    criterion.final_summary();
    Ok(())
}
