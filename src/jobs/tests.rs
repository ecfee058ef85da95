use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use super::*;

impl Wake for Sender<()> {
    fn wake(&self) {
        let _ = self.send(());
    }
}

fn wait_for<T>(receiver: &Receiver<T>) -> T {
    receiver.recv_timeout(Duration::from_secs(60)).unwrap()
}

/// Hands in `partial`, then runs until it is cancelled.
fn endless(partial: u32, worker: &Worker<u32>) -> Result<u32> {
    worker.partial(partial);
    loop {
        worker.progress.check()?;
        std::thread::yield_now();
    }
}

#[test]
fn a_job_runs_once_for_each_input_and_never_gives_a_stale_result() {
    let (owner, woken) = channel();
    let mut job: Job<u32, u32> = Job::default();
    job.follow(&owner, &2, |input, _| Ok(input * 10));
    wait_for(&woken);
    job.follow(&owner, &2, |_, _| Ok(0));
    assert_eq!((job.output(), job.is_running()), (Some(&20), false));

    let (release, released) = channel();
    job.follow(&owner, &3, move |_, _| Ok(wait_for(&released)));
    assert_eq!((job.output(), job.latest_output()), (None, Some(&20)));
    release.send(30).unwrap();
    wait_for(&woken);
    assert_eq!(job.take_finished(), Some(Ok(30)));
    assert_eq!(job.take_finished(), None);
}

#[test]
fn a_new_input_cancels_the_work_and_skips_the_inputs_between() {
    let (owner, woken) = channel();
    let (started, starts) = channel();
    let (release, released) = channel();
    let mut job: Job<u32, u32> = Job::default();
    job.start(&owner, 0, move |worker| {
        worker.partial(0);
        endless(wait_for(&released), worker)
    });
    wait_for(&woken);
    for input in 1..=50 {
        let started = started.clone();
        job.follow(&owner, &input, move |&input, _| {
            started.send(input).unwrap();
            Ok(input)
        });
    }
    release.send(0).unwrap();
    wait_for(&woken);
    assert_eq!(job.take_finished(), Some(Ok(50)));
    assert_eq!(starts.try_iter().collect::<Vec<u32>>(), [50]);
}

#[test]
fn a_cancelled_job_keeps_its_partial_result_and_rests_until_it_is_reset() {
    let (owner, woken) = channel();
    let mut job: Job<u32, u32> = Job::default();
    job.start(&owner, 7, |worker| endless(7, worker));
    wait_for(&woken);
    assert!(job.poll() && job.is_running());
    job.cancel();
    job.follow(&owner, &7, |_, _| Ok(0));
    assert_eq!((job.output(), job.is_running(), job.is_cancelled()), (Some(&7), false, true));

    job.reset();
    job.follow(&owner, &7, |_, _| Ok(8));
    wait_for(&woken);
    assert_eq!(job.take_finished(), Some(Ok(8)));
}

#[test]
fn work_that_panics_is_an_error_and_the_job_goes_on() {
    let (owner, woken) = channel();
    let mut job: Job<u32, u32> = Job::default();
    job.start(&owner, 1, |_| panic!("on purpose"));
    wait_for(&woken);
    assert_eq!(job.take_finished(), Some(Err(stopped_early())));
    job.start(&owner, 2, |_| Ok(2));
    wait_for(&woken);
    assert_eq!(job.take_finished(), Some(Ok(2)));
}
