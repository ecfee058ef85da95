mod battles;
mod errors;
mod examples;
mod interface;
mod sandbox;
mod vcmi;
mod warnings;
mod work;

use serde_json::{Value, json};

use crate::damage::tests::blow;
use crate::damage::{Calculator, Constants, Ends, Patch};
use crate::problem::Result;

fn file(name: &str, source: &str) -> Patch {
    Patch::in_place(name, source)
}

/// `body` between the usual first and last lines, with its own line numbers.
fn patch(name: &str, body: &str) -> Patch {
    file(
        name,
        &format!(
            "local Script = setmetatable({{}}, {{__index = Base}}); Script.__index = Script; {body}\nreturn Script"
        ),
    )
}

/// The patches are named 1.lua, 2.lua and so on.
fn stacked(bodies: &[&str]) -> Result<Calculator> {
    let patches: Vec<Patch> = (1..).zip(bodies).map(|(number, body)| patch(&format!("{number}.lua"), body)).collect();
    Calculator::new(Constants::default(), &patches)
}

/// Of the usual blow, 80–160 without patches, but for `changes`.
fn damage(bodies: &[&str], changes: Value) -> Ends {
    stacked(bodies).unwrap().price(&blow(changes)).unwrap().damage
}

/// A patch that runs `code`, from line 2 on, for every blow.
fn running(code: &str) -> String {
    format!("function Script:getLuckFactor(info)\n{code}\nend")
}

/// Checks that a Lua condition holds while a blow is priced.
#[track_caller]
fn holds(condition: &str, changes: Value) {
    let body = running(&format!("return if {condition} then 1 else 0"));
    assert_eq!(
        stacked(&[&body]).unwrap().price(&blow(changes)).map(|price| price.before_defense[0] >= 160),
        Ok(true),
        "{condition}"
    );
}

fn error_of(bodies: &[&str]) -> String {
    stacked(bodies).and_then(|calculator| calculator.price(&blow(json!({})))).unwrap_err().to_string()
}

/// Checks that the patch fails, in loading or on a blow, at this line and with these words.
#[track_caller]
fn fails(body: &str, line: usize, cause: &str) {
    let error = error_of(&[body]);
    assert!(error.starts_with(&format!("patch \"1.lua\", line {line}: ")) && error.contains(cause), "{body}\n{error}");
}
