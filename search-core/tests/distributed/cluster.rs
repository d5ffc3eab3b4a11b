use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use search_core::problem::from_sync_fn;
use search_core::{Cluster, Error, HdaStar, Limits, Reason, Search, Status};

use crate::common::graph::Graph;
use crate::common::oracle::Oracle;
use crate::common::untimed;
use crate::threads::{plane, random};

fn free_hosts(count: usize) -> Vec<String> {
    let listeners = Vec::from_iter((0..count).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()));
    listeners.iter().map(|it| it.local_addr().unwrap().to_string()).collect()
}

/// What each of so many ranks gives.
fn together<T: Send>(ranks: usize, run: impl Fn(usize) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let run = &run;
        let all = Vec::from_iter((0..ranks).map(|rank| scope.spawn(move || run(rank))));
        all.into_iter().map(|it| it.join().unwrap()).collect()
    })
}

fn process(hosts: &[String], rank: usize, seconds: u64) -> HdaStar {
    HdaStar::new(1).cluster(Cluster::new(hosts, rank, "").timeout(Duration::from_secs(seconds)))
}

fn connect(host: &str) -> TcpStream {
    loop {
        match TcpStream::connect(host) {
            Ok(socket) => return socket,
            Err(_) => thread::sleep(Duration::from_millis(5)),
        }
    }
}

#[test]
fn every_process_gets_the_outcome_of_as_many_threads() {
    for seed in 0..24 {
        let (graph, ranks, threads) =
            (random::<u64>(seed), 1 + seed as usize % 3, 1 + seed as usize % 2);
        let (hosts, expected) =
            (&free_hosts(ranks), graph.search().run(HdaStar::new(ranks * threads)).unwrap());
        Oracle::new(&graph).check(&expected);
        let run =
            |rank| graph.search().run(HdaStar::new(threads).cluster(Cluster::new(hosts, rank, "")));
        for outcome in together(ranks, run) {
            assert_eq!(untimed(outcome.unwrap()), untimed(expected.clone()), "seed {seed}");
        }
    }
}

#[test]
fn one_process_stops_or_fails_all() {
    let hosts = &free_hosts(2);
    let limits =
        |rank| if rank == 1 { Limits::default().memory(1 << 19) } else { Limits::default() };
    let run = |rank| {
        Search::new(plane()).limits(limits(rank)).run(process(hosts, rank, 60)).unwrap().status
    };
    assert_eq!(
        together(2, run),
        [Status::Stopped(Reason::Memory), Status::Stopped(Reason::Memory)]
    );

    let line = &from_sync_fn([0], |&n: &i32| [(n + 1, if n == 100 { -1 } else { 1 })], |_| false);
    let hosts = &free_hosts(2);
    let errors = together(2, |rank| Search::new(line).run(process(hosts, rank, 60)).unwrap_err());
    assert!(errors.iter().all(|it| it.to_string().contains("a step costs -1")), "{errors:?}");
}

#[test]
fn processes_that_differ_are_all_refused() {
    for (term, odd) in
        [("threads", (2, "", 1)), ("problem", (1, "other", 1)), ("problem", (1, "", 2))]
    {
        let hosts = &free_hosts(3);
        let run = |rank| {
            let (threads, key, cost) = if rank == 1 { odd } else { (1, "", 1_u64) };
            Graph::chain(5, cost)
                .search()
                .run(HdaStar::new(threads).cluster(Cluster::new(hosts, rank, key)))
        };
        for error in together(3, run).into_iter().map(|it| it.unwrap_err().to_string()) {
            assert!(error.starts_with("the workers differ") && error.contains(term), "{error}");
        }
    }
}

#[test]
fn so_are_those_whose_options_differ() {
    for odd in [(9, false, 60), (5, true, 60), (5, false, 61)] {
        let hosts = &free_hosts(2);
        let run = |rank| {
            let (most, partial, seconds) = if rank == 1 { odd } else { (5, false, 60) };
            let search = Search::new(plane()).limits(Limits::default().expansions(most));
            search.partial(partial).run(process(hosts, rank, seconds)).unwrap_err().to_string()
        };
        assert!(together(2, run).iter().all(|it| it.contains("another problem or options")));
    }
}

#[test]
fn a_bad_list_of_hosts_is_an_error() {
    let held = TcpListener::bind("127.0.0.1:0").unwrap();
    let taken = &*held.local_addr().unwrap().to_string();
    for (hosts, rank, why) in [
        (&[taken][..], 1, "no rank 1"),
        (&["127.0.0.1"], 0, "no HOST:PORT"),
        (&[taken, taken], 0, "listed twice"),
        (&[taken], 0, "cannot listen"),
    ] {
        let strategy = HdaStar::new(1).cluster(Cluster::new(hosts.iter().copied(), rank, ""));
        let error = Search::new(plane()).run(strategy).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn one_that_never_comes_is_named() {
    let hosts = &free_hosts(3);
    for status in
        together(2, |rank| Search::new(plane()).run(process(hosts, rank, 1)).unwrap().status)
    {
        assert_eq!(status, Status::Stopped(Reason::WorkerLost(2)));
    }
}

#[test]
fn so_is_one_in_which_a_thread_hangs() {
    let (hosts, have_left) = (&free_hosts(3), &[(); 3].map(|()| AtomicBool::new(false)));
    let run = |rank: usize| {
        let step = |&n: &u32| {
            while rank == 1
                && n > 100
                && ![0, 2].iter().all(|&it| have_left[it].load(Ordering::Relaxed))
            {
                thread::sleep(Duration::from_millis(5));
            }
            [(n + 1, 1)]
        };
        let cluster = Cluster::new(hosts, rank, "").timeout(Duration::from_secs(3));
        let outcome =
            Search::new(from_sync_fn([0], step, |_| false)).run(HdaStar::new(2).cluster(cluster));
        have_left[rank].store(true, Ordering::Relaxed);
        outcome.unwrap().status
    };
    let statuses = together(3, run);
    assert_eq!([&statuses[0], &statuses[2]], [&Status::Stopped(Reason::WorkerLost(1)); 2]);
}

#[test]
fn and_one_that_panics_which_its_caller_can_catch() {
    for threads in [1, 2] {
        let hosts = &free_hosts(2);
        let run = |rank: usize| {
            let step = |&n: &u32| {
                assert!(rank == 0 || n < 100);
                [(n + 1, 1)]
            };
            let strategy = HdaStar::new(threads).cluster(Cluster::new(hosts, rank, ""));
            let search = || Search::new(from_sync_fn([0], step, |_| false)).run(strategy);
            catch_unwind(AssertUnwindSafe(search)).ok().map(|it| it.unwrap().status)
        };
        assert_eq!(together(2, run), [Some(Status::Stopped(Reason::WorkerLost(1))), None]);
    }
}

/// Each worker's first quota is some 50 nodes, which take rank 1 longer than the timeout.
#[test]
fn one_that_is_slow_is_not_lost() {
    let hosts = &free_hosts(2);
    let run = |rank: usize| {
        let step = |_: &u32| {
            thread::sleep(Duration::from_millis(100 * rank as u64));
            Vec::<(u32, u32)>::new()
        };
        let search = Search::new(from_sync_fn(0..800, step, |_| false));
        let limits = Limits::default().expansions(80);
        search.limits(limits).run(process(hosts, rank, 3)).unwrap().status
    };
    assert_eq!(together(2, run), vec![Status::Stopped(Reason::Expansions); 2]);
}

#[test]
fn a_stray_connection_is_an_error() {
    let hosts = &free_hosts(2);
    thread::scope(|scope| {
        let search = scope.spawn(|| Search::new(plane()).run(process(hosts, 0, 60)));
        let mut stray = connect(&hosts[0]);
        stray.write_all(b"GET / HTTP/1.1\r\n").unwrap();
        assert!(search.join().unwrap().unwrap_err().to_string().starts_with("a stray connection"));
    });
}

/// A mock of rank 1 returns the greeting, and then sends `bytes` and hangs up.
fn after_the_greeting(bytes: &[u8]) -> Result<Status<(i32, i32), (), u32>, Error> {
    let hosts = &free_hosts(2);
    thread::scope(|scope| {
        let search = scope.spawn(|| Search::new(plane()).run(process(hosts, 0, 60)));
        let (mut mock, mut greeting) = (connect(&hosts[0]), [0; 48]);
        mock.read_exact(&mut greeting).unwrap();
        greeting[8] = 1;
        mock.write_all(&[&greeting, bytes].concat()).unwrap();
        mock.shutdown(Shutdown::Write).unwrap();
        search.join().unwrap().map(|outcome| outcome.status)
    })
}

#[test]
fn a_malformed_message_is_an_error_and_a_cut_one_a_loss() {
    let wrong_checksum = [&[60, 0, 0, 0][..], &[7; 68]].concat();
    for bytes in [&[0xFF; 99][..], &wrong_checksum] {
        let error = after_the_greeting(bytes).unwrap_err().to_string();
        assert!(error.starts_with("a malformed message came from rank 1"), "{error}");
    }
    for bytes in [&[][..], &wrong_checksum[..30]] {
        assert_eq!(after_the_greeting(bytes), Ok(Status::Stopped(Reason::WorkerLost(1))));
    }
}
