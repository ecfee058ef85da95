//! Understands what a player types: `rob sh l`, `if round > 2`, `if not ready robin then kay rush else pass`.
//!
//! The text is split at its keywords, and each run of words is matched against the sentences of all the tiles and
//! sensors on offer. A new sensor can therefore be typed as soon as it has a description.

mod conditions;
mod lexicon;
mod rules;
mod writing;

use std::collections::HashSet;

pub use lexicon::Reading;
pub use writing::text_of;

use super::offers::{Offer, Offers, TestOffer};
use crate::program::{
    Call, Condition, ConditionKind, MAX_NUMBER, MAX_TILES, Name, Number, Order, Tile, TileKind, TileSort, Wording,
};
use crate::words::{Keyword, grouped, nearest, quoted};
use lexicon::{FILLERS, Lexicon, begins, best, relation_of, words_of};

const MOST_READINGS: usize = 60;
const MOST_WORDS: usize = 120;
const KEYWORDS: [&str; 14] = ["if", "then", "else", "and", "or", "not", "no", "dead", "try", "do", "(", ")", ",", "?"];

/// What a line asks for.
#[derive(Clone, Debug)]
pub struct TypedTiles {
    pub offers: Vec<Offer>,
    /// They belong in the else arm of the rule above.
    pub is_else: bool,
}

pub struct TypedReader {
    tiles: Lexicon<TileKind>,
    sensors: Lexicon<TestOffer>,
    numbers: Lexicon<Number>,
    variables: Lexicon<String>,
    /// The conditions that are listed before any has been typed.
    suggested: Vec<Reading<TestOffer>>,
    sorts: Vec<TileSort>,
    /// Whether "if Robin can shoot" is first offered with that order as its then arm.
    completes_guards: bool,
}

/// Each of the likeliest firsts with each of the likeliest seconds. Their costs are added to what `join` gives.
fn pairs<A, B, C>(
    firsts: &[Reading<A>],
    seconds: &[Reading<B>],
    join: impl Fn(&Reading<A>, &Reading<B>) -> Reading<C>,
) -> Vec<Reading<C>> {
    let mut readings = Vec::new();
    for (rank, first) in firsts.iter().enumerate() {
        for second in seconds.iter().take(MOST_READINGS / (rank + 1)) {
            let mut reading = join(first, second);
            reading.cost += first.cost + second.cost;
            readings.push(reading);
        }
    }
    best(readings, MOST_READINGS)
}

/// The aim that the order has without naming it, which a player may still type.
fn unsaid_aim(offers: &Offers, order: &Order) -> &'static str {
    match (&order.who, order.toward) {
        (Some(who), None) => offers.usual_way(who, order.action.as_deref()).word(),
        _ => "",
    }
}

fn without_repeats<T>(mut readings: Vec<Reading<T>>, is_distinct: impl Fn(&T) -> bool) -> Vec<Reading<T>> {
    let mut titles = HashSet::new();
    readings.retain(|reading| titles.insert(reading.title.clone()) || is_distinct(&reading.value));
    readings
}

impl TypedReader {
    /// It offers only tiles of these `sorts`. `edited` is the tile that the text will replace.
    pub fn new(offers: &Offers, sorts: &[TileSort], edited: Option<&Tile>) -> Self {
        let wording = Wording::new(offers.program, offers.rulebook);
        let mut reader = Self {
            tiles: Lexicon::default(),
            sensors: Lexicon::default(),
            numbers: Lexicon::default(),
            variables: Lexicon::default(),
            suggested: Vec::new(),
            sorts: sorts.to_vec(),
            completes_guards: edited.is_none(),
        };
        for tile in offers.tiles().into_iter().filter(|tile| sorts.contains(&tile.sort())) {
            let title = match &tile {
                TileKind::Call(Call { routine: None, .. }) => "Call a new routine".to_owned(),
                TileKind::Set(change) | TileKind::Add(change) if change.variable.is_none() => {
                    wording.line(&tile).replace('?', "a new variable")
                }
                _ => wording.line(&tile),
            };
            let synonyms = match &tile {
                TileKind::Act(order) => unsaid_aim(offers, order),
                TileKind::Formation(_) => "formation",
                TileKind::Pass => "wait",
                _ => "",
            };
            reader.tiles.add(tile, title, synonyms);
        }
        reader.learn_sensors(offers, &wording, edited);
        for number in offers.numbers() {
            let synonyms = if matches!(number, Number::OfUnit(_, _, None)) { "ahead hp" } else { "" };
            reader.numbers.add(number.clone(), wording.number(&Some(number)), synonyms);
        }
        for variable in &offers.program.variables {
            reader.variables.add(variable.name.clone(), variable.name.clone(), "");
        }
        reader
    }

    fn learn_sensors(&mut self, offers: &Offers, wording: &Wording, edited: Option<&Tile>) {
        for query in offers.queries() {
            let aim = query.guarded_order().map_or("", |order| unsaid_aim(offers, &order));
            let synonyms = format!("{} {aim}", query.sort.word());
            let kind = ConditionKind::from(query);
            self.sensors.add(kind.clone().into(), wording.node(&kind), &synonyms);
        }
        let last = ConditionKind::Succeeded(None);
        self.sensors.add(last.clone().into(), wording.node(&last), "");
        // Of two orders that read alike, the one that the edited tile asks about must come first.
        let is_tested =
            |order: &Tile| order.label().zip(edited).is_some_and(|(label, tile)| tile.mentions(Name::Label, label));
        let mut orders = offers.orders();
        orders.sort_by_key(|(_, order)| !is_tested(order));
        for (_, order) in orders.into_iter().take(MAX_TILES) {
            self.sensors.add(TestOffer::Succeeded(order.id), writing::succeeded(wording, order), "");
        }
    }

    /// One of each sort of question, about the unit and the aim of `order`, but none that is `asked` already.
    pub fn suggest(&mut self, offers: &Offers, order: Option<Order>, asked: Option<&Condition>) {
        let wording = Wording::new(offers.program, offers.rulebook);
        let guard = order.as_ref().and_then(Order::guard);
        for kind in offers.sample_conditions(guard.as_ref()) {
            if asked.is_none_or(|asked| asked.walk().all(|node| node.kind != kind)) {
                self.suggested.push(Reading { title: wording.node(&kind), value: kind.into(), cost: 0 });
            }
        }
    }

    /// The likeliest first.
    pub fn read_tiles(&self, text: &str) -> Vec<Reading<TypedTiles>> {
        let words = words_of(text);
        if words.len() > MOST_WORDS {
            return Vec::new();
        }
        let typed = |is_else: bool| move |offers: Vec<Offer>| TypedTiles { offers, is_else };
        let mut readings: Vec<_> = self.line(&words).into_iter().map(|line| line.map(typed(false))).collect();
        if let [first, rest @ ..] = &words[..]
            && first == "else"
            && self.sorts.contains(&TileSort::If)
        {
            if rest.is_empty() {
                readings.insert(0, Reading { value: typed(true)(Vec::new()), title: "Else".to_owned(), cost: 0 });
            }
            for line in self.line(rest) {
                readings
                    .push(Reading { title: format!("Else {}", rules::lower_if(&line.title)), ..line.map(typed(true)) });
            }
        }
        without_repeats(best(readings, MOST_READINGS), |_| false)
    }

    /// A leading "if" is let pass.
    pub fn read_test(&self, text: &str) -> Vec<Reading<TestOffer>> {
        let words = words_of(text);
        match &words[..] {
            _ if words.len() > MOST_WORDS => Vec::new(),
            [first, rest @ ..] if first == "if" => self.tests(rest),
            _ => without_repeats(self.tests(&words), |test| matches!(test, TestOffer::Succeeded(_))),
        }
    }

    /// For a text that has no reading, what is wrong with it.
    pub fn objection(&self, text: &str) -> String {
        let words = words_of(text);
        if words.len() > MOST_WORDS {
            return format!("A line has at most {MOST_WORDS} words. Make two rules of it.");
        }
        let own = self.tiles.words().chain(self.sensors.words()).chain(self.numbers.words());
        let mut known: Vec<&str> = own.chain(KEYWORDS).chain(FILLERS).collect::<HashSet<_>>().into_iter().collect();
        known.sort_unstable();
        for word in &words {
            match word.parse::<f64>() {
                Ok(number) if number.abs() > MAX_NUMBER as f64 || number.fract() != 0.0 => {
                    return format!("A number is whole, and from -{0} to {0}.", grouped(MAX_NUMBER as u64));
                }
                Ok(_) => continue,
                Err(_) if relation_of(word).is_some() || known.iter().any(|own| begins(own, word)) => continue,
                Err(_) => {}
            }
            return match nearest(word, known.iter().copied()) {
                Some(meant) => format!("Nothing here is called {}. Did you mean {}?", quoted(word), quoted(meant)),
                None => format!("Nothing here is called {}.", quoted(word)),
            };
        }
        "These words do not make a tile or a condition together. A rule reads: if CONDITION then ORDER.".to_owned()
    }
}
