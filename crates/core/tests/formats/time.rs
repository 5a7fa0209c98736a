//! Fixed steps, allowances and repeatable chance.

use std::time::Duration;

use caique_core::{Allowance, FixedSteps, Random, Value};

#[test]
fn a_frame_of_one_step_runs_exactly_one() {
    for dt in [1.0 / 60.0, 0.016_666_6, 0.016_666_7] {
        let mut steps = FixedSteps::default();
        assert!((0..200).all(|_| steps.advance(dt) == 1), "{dt}");
    }
}

#[test]
fn steps_add_up_to_the_time_that_passed() {
    let (mut random, mut steps) = (Random::new(5), FixedSteps::new(0.01));
    let (mut elapsed, mut count) = (0.0, 0);
    for _ in 0..10_000 {
        let dt = random.range(0.0..0.05);
        elapsed += f64::from(dt);
        count += steps.advance(dt);
        assert!((-0.002..1.0).contains(&(elapsed / f64::from(steps.step()) - f64::from(count))));
    }
}

#[test]
fn a_senseless_dt_runs_no_step_and_spoils_no_later_frame() {
    for dt in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let mut steps = FixedSteps::new(0.5);
        assert_eq!([steps.advance(dt), steps.advance(1.0)], [0, 2], "{dt}");
    }
    assert_eq!(FixedSteps::new(0.0).advance(0.001), 10);
}

#[test]
fn an_allowance_shrinks_to_zero_and_no_further() {
    let millis = Duration::from_millis;
    assert_eq!(Allowance::from(millis(4)).less(millis(1)).limit(), Some(millis(3)));
    assert_eq!(Allowance::from(millis(4)).less(millis(9)).limit(), Some(Duration::ZERO));
    assert_eq!(Allowance::UNLIMITED.less(millis(9)).limit(), None);
}

#[test]
fn a_seed_always_gives_the_same_numbers() {
    let mut random = Random::new(0);
    assert_eq!([random.bits(), random.bits()], [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]);
    let mut counts = [0; 4];
    (0..4000).for_each(|_| counts[random.below(4)] += 1);
    assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    assert!((0..1000).all(|_| (2.0..=3.0).contains(&random.range(2.0..3.0)) && random.below(0) == 0));
}

/// Games make levels from seeds, so none of these may ever change.
#[test]
fn each_way_to_draw_gives_the_released_numbers() {
    let mut random = Random::new(0);
    assert_eq!(random.unit(), 0xE2_20A8 as f32 / 16_777_216.0);
    assert_eq!(random.range(16_777_216.0..0.0), (0x100_0000 - 0x6E_789E) as f32);
    assert_eq!([random.below(1000), random.below(0), random.below(1000)], [26, 0, 106]);
    assert_eq!([random.chance(0.33), random.chance(0.17)], [true, false]);
    let written = Value::encode(&random).unwrap();
    assert_eq!(written.to_string(), 0x9E37_79B9_7F4A_7C15_u64.wrapping_mul(7).to_string());
}

#[test]
fn a_range_never_gives_its_end() {
    let mut random = Random::new(1);
    assert!((0..1000).all(|_| random.range(1e7..1e7 + 2.0) < 1e7 + 2.0));
    assert_eq!(random.range(3.0..3.0), 3.0);
}
