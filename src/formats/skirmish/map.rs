//! `compgrid-map`.

use serde_json::Value;

use crate::battle::Side;
use crate::formats::fields::Fields;
use crate::formats::layout::Object;
use crate::formats::tree::Node;
use crate::formats::{Links, Stored};
use crate::problem::Result;
use crate::skirmish::{Cell, MAX_TURNS, Map, Post, Reach, SIDE_LENGTHS, SQUADS_A_SIDE, Terrain};
use crate::words::{Keyword, counted, listed, quoted};

fn sign(terrain: Terrain) -> char {
    match terrain {
        Terrain::Grass => '.',
        Terrain::Road => '=',
        Terrain::Woods => 'T',
        Terrain::Rock => '#',
        Terrain::Water => '~',
    }
}

impl Stored for Map {
    const NOUN: &'static str = "map";
    const NEWEST_VERSION: u32 = 1;

    fn read(node: &Node, _links: Links) -> Result<Self> {
        let fields = node.fields(&["format", "version", "name", "description", "turns", "terrain", "blue", "red"])?;
        let mut map = Self {
            name: fields.needed("name")?.text()?,
            description: fields.or_default("description", Node::text)?,
            turns: fields.optional("turns", |turns| turns.integer_in(1..=MAX_TURNS))?.unwrap_or(Self::DEFAULT_TURNS),
            rows: read_rows(fields.needed("terrain")?)?,
            posts: Default::default(),
        };
        for side in Side::BOTH {
            for node in read_side(fields.needed(side.word())?)? {
                let post = read_post(&node.fields(&["at", "facing"])?, &map)?;
                if let Some(cause) = clash(&map, post.cell) {
                    return Err(node.error(cause));
                }
                map.posts[side].push(post);
            }
        }
        Ok(map)
    }

    fn write(&self, _links: Links) -> Object {
        let row = |row: &Vec<Terrain>| row.iter().copied().map(sign).collect::<String>();
        let posts = |side: Side| (side, self.posts[side].iter().copied().map(write_post).collect::<Value>());
        Object::default()
            .with("name", self.name.as_str())
            .unless_blank("description", self.description.as_str())
            .with("turns", self.turns)
            .with("terrain", self.rows.iter().map(row).collect::<Value>())
            .followed_by(Side::BOTH.into_iter().map(posts).collect())
    }

    fn title(&self) -> String {
        self.name.clone()
    }

    fn summary(&self) -> Vec<String> {
        let terms = format!("{}×{} · {}", self.width(), self.height(), counted(self.turns, "turn"));
        [terms, self.description.clone()].into_iter().filter(|line| !line.is_empty()).collect()
    }
}

fn read_rows(node: &Node) -> Result<Vec<Vec<Terrain>>> {
    let allowed = format!("it must have from {} to {}", SIDE_LENGTHS.start(), SIDE_LENGTHS.end());
    let lines = node.items()?;
    if !SIDE_LENGTHS.contains(&lines.len()) {
        return Err(node.error(format!("the terrain has {}; {allowed}", counted(lines.len(), "row"))));
    }
    let mut rows: Vec<Vec<Terrain>> = Vec::new();
    for (line, number) in lines.iter().zip(1..) {
        let terrain = |typed: char| {
            Terrain::ALL.iter().copied().find(|&terrain| sign(terrain).eq_ignore_ascii_case(&typed)).ok_or_else(|| {
                let known = listed(Terrain::ALL.iter().map(|&terrain| format!("{} ({terrain})", sign(terrain))), "or");
                line.error(format!(
                    "row {number} has the unknown terrain {}; expected {known}",
                    quoted(&typed.to_string())
                ))
            })
        };
        let row = line.text()?.chars().filter(|typed| *typed != ' ').map(terrain).collect::<Result<Vec<_>>>()?;
        let has = format!("row {number} has {}", counted(row.len(), "square"));
        match rows.first() {
            None if !SIDE_LENGTHS.contains(&row.len()) => return Err(line.error(format!("{has}; {allowed}"))),
            Some(first) if first.len() != row.len() => {
                return Err(line.error(format!("{has}, but row 1 has {}", first.len())));
            }
            _ => rows.push(row),
        }
    }
    Ok(rows)
}

/// Why a squad cannot start on `cell` together with those that the map has so far.
fn clash(map: &Map, cell: Cell) -> Option<String> {
    let reach = Reach::unhindered(map, cell);
    map.posts.iter().flatten().find_map(|other| match reach.steps_to(other.cell) {
        Some(0) => Some(format!("two squads start on {cell}")),
        Some(_) => None,
        None => Some(format!("obstacles cut {cell} off from {}, so those squads could never meet", other.cell)),
    })
}

/// The list of one side's squads.
pub(super) fn read_side<'a>(node: &'a Node) -> Result<&'a [Node<'a>]> {
    let squads = node.items()?;
    let (least, most) = SQUADS_A_SIDE.into_inner();
    if SQUADS_A_SIDE.contains(&squads.len()) {
        Ok(squads)
    } else {
        Err(node.error(format!("a side has from {least} to {most} squads, not {}", squads.len())))
    }
}

pub(super) fn read_post(fields: &Fields, map: &Map) -> Result<Post> {
    let at = fields.needed("at")?;
    let cell = at.as_text().and_then(Cell::parse).ok_or_else(|| at.expected("a square of the map, such as \"b7\""))?;
    match map.obstacle(cell) {
        Some(cause) => Err(at.error(format!("{cause}, so no squad can stand there"))),
        None => Ok(Post { cell, facing: fields.needed("facing")?.keyword()? }),
    }
}

pub(super) fn write_post(post: Post) -> Object {
    Object::default().with("at", post.cell.to_string()).with("facing", post.facing.word())
}
