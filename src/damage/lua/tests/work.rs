//! Only counted work decides whether a patch may finish.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::*;
use crate::damage::PatchStop;
use crate::problem::ProblemKind;

#[test]
fn work_that_hides_within_one_turn_is_counted() {
    for code in [
        "local t = table.create(200000) while true do table.clear(t) end",
        "local t = table.create(200000) while true do table.maxn(t) end",
        "local t = table.create(200000) while true do next(t) end",
        "local t = table.create(200000) while true do for _ in t do end end",
        "local t = table.create(100000, 1) while true do table.insert(t, 1, table.remove(t, 1)) end",
        "local t = table.create(100000, '') while true do table.concat(t) end",
        "local t = table.create(50000, 1) while true do local _ = math.max(unpack(t)) end",
        "local s, p = ('a'):rep(4000), ('a'):rep(2000) .. 'b' while true do s:find(p, 1, true) end",
    ] {
        fails(&running(code), 2, "100 million operations");
    }
}

#[test]
fn a_long_stretch_of_code_makes_each_round_of_its_loop_dearer() {
    let stretch = "x += 1 ".repeat(2000);
    let rounds =
        |count: u32| running(&format!("local x = 0 for _ = 1, {count} do if x < 0 then {stretch} end end return 0"));
    assert_eq!(damage(&[&rounds(40_000)], json!({})), [80, 160]);
    fails(&rounds(60_000), 2, "100 million operations");
}

#[test]
fn a_busy_patch_of_ordinary_length_keeps_all_its_turns() {
    for code in [
        "local x = 0 for i = 1, 490000 do x += i % 7 end",
        "local t = {} for i = 1, 20000 do table.insert(t, i) end while #t > 0 do table.remove(t) end",
    ] {
        assert_eq!(damage(&[&running(&format!("{code} return 0"))], json!({})), [80, 160]);
    }
}

#[test]
fn the_cap_on_memory_falls_in_the_same_place_whatever_came_before() {
    // A shot leaves strings behind that the next blow would otherwise get for nothing.
    let code = "local names = {} for i = 1, 3000 do names[i] = 'a fairly long name, number ' .. i end
        if not info.shooting then table.create(info.chargeDistance, 0) end return 0";
    let body = running(code);
    let fits = |calculator: &Calculator, size: i32| calculator.price(&blow(json!({"charge_distance": size}))).is_ok();
    let sizes: Vec<i32> = (220_000..=250_000).step_by(6000).collect();
    let when_first: Vec<bool> = sizes.iter().map(|&size| fits(&stacked(&[&body]).unwrap(), size)).collect();
    assert!(when_first.contains(&true) && when_first.contains(&false), "{when_first:?}");

    let used = stacked(&[&body]).unwrap();
    for (&size, expected) in sizes.iter().zip(when_first) {
        used.price(&blow(json!({"shooting": true}))).unwrap();
        assert_eq!(fits(&used, size), expected, "{size}");
    }
}

#[test]
fn a_cancelled_job_stops_its_patch_and_no_later_one() {
    let calculator = stacked(&[&running("pcall(function() for _ = 1, 1000 do end end) return 0")]).unwrap();
    let stop = PatchStop::when(Arc::new(AtomicBool::new(true)));
    assert_eq!(calculator.price(&blow(json!({}))).unwrap_err().kind(), ProblemKind::Cancelled);
    drop(stop);
    assert_eq!(calculator.price(&blow(json!({}))).unwrap().damage, [80, 160]);
}

#[test]
fn a_remainder_is_rounded_twice_on_every_processor() {
    // Fused into one instruction, `a - floor(a / b) * b` would give -3.9e-16.
    holds("info.chargeDistance % 0.1 == 0", json!({"charge_distance": 7}));
}
