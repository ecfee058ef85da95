//! The drawings of the figures. Each is known by its outline, and by one large thing that it carries or wears.

use super::colours;
use super::figure::FigurePart::{self, Disc, Emblem, Group, Polygon, Rod, Thread};
use super::figure::Paint::{self, Cloth, Shade};

const INK: Paint = Paint::Fixed(colours::OUTLINE);
const SKIN: Paint = Paint::Fixed(colours::SKIN);
const STEEL: Paint = Paint::Fixed(colours::STEEL);
const IRON: Paint = Paint::Fixed(colours::IRON);
const CHARCOAL: Paint = Paint::Fixed(colours::CHARCOAL);
const WOOD: Paint = Paint::Fixed(colours::WOOD);
const GOLD: Paint = Paint::Fixed(colours::GOLD);
const LINEN: Paint = Paint::Fixed(colours::LINEN);
const MAGIC: Paint = Paint::Fixed(colours::MAGIC);
const LEAF: Paint = Paint::Fixed(colours::LEAF);

const LEGS: FigurePart = Group(&[
    Polygon(CHARCOAL, &[(-12, 20), (-2, 20), (-3, 0), (-15, 0)]),
    Polygon(CHARCOAL, &[(2, 20), (12, 20), (17, 0), (4, 0)]),
]);
const TUNIC: FigurePart = Group(&[
    LEGS,
    Polygon(Cloth, &[(-13, 50), (13, 50), (18, 15), (-18, 15)]),
    Thread(Shade, 5, &[(-15, 28), (15, 28)]),
]);
const FACE: FigurePart =
    Group(&[Disc(SKIN, (0, 61), 15), Thread(INK, 3, &[(2, 63), (2, 57)]), Thread(INK, 3, &[(9, 63), (9, 57)])]);

pub const CAPTAIN: &[FigurePart] = &[
    Polygon(Shade, &[(-10, 54), (6, 52), (0, 4), (-36, 4), (-28, 32)]),
    Rod(WOOD, 4, &[(29, 0), (29, 76)]),
    Polygon(STEEL, &[(29, 96), (35, 79), (29, 72), (23, 79)]),
    TUNIC,
    Thread(GOLD, 6, &[(-15, 28), (15, 28)]),
    Rod(Cloth, 8, &[(10, 44), (26, 37)]),
    Disc(SKIN, (29, 37), 6),
    FACE,
    Polygon(LINEN, &[(-8, 54), (14, 54), (12, 44), (4, 37), (-5, 44)]),
    Polygon(GOLD, &[(-20, 96), (-2, 76), (-15, 72)]),
    Polygon(GOLD, &[(20, 96), (15, 72), (2, 76)]),
    Polygon(GOLD, &[(0, 101), (10, 76), (-10, 76)]),
    Polygon(GOLD, &[(-17, 80), (17, 80), (15, 69), (-15, 69)]),
    Disc(Cloth, (0, 76), 4),
];

pub const KNIGHT: &[FigurePart] = &[
    Polygon(Cloth, &[(2, 76), (0, 92), (-14, 96), (-28, 84), (-26, 70)]),
    TUNIC,
    Polygon(STEEL, &[(-14, 48), (-15, 70), (-8, 79), (8, 79), (15, 70), (16, 48)]),
    Thread(INK, 5, &[(-3, 64), (15, 64)]),
    Thread(INK, 3, &[(8, 64), (8, 52)]),
    Polygon(LINEN, &[(22, 42), (35, 87), (44, 98), (45, 84), (32, 39)]),
    Rod(GOLD, 5, &[(16, 43), (38, 36)]),
    Disc(STEEL, (24, 32), 6),
    Polygon(Shade, &[(-30, 46), (-4, 46), (-4, 26), (-17, 12), (-30, 26)]),
    Thread(LINEN, 4, &[(-17, 44), (-17, 17)]),
];

pub const AXEMAN: &[FigurePart] = &[
    Polygon(IRON, &[(-24, 20), (-9, 20), (-10, 0), (-28, 0)]),
    Polygon(IRON, &[(-3, 20), (12, 20), (17, 0), (-1, 0)]),
    Polygon(Cloth, &[(-30, 52), (18, 52), (16, 14), (-28, 14)]),
    Thread(CHARCOAL, 7, &[(-28, 25), (16, 25)]),
    Polygon(LINEN, &[(-17, 62), (-30, 70), (-32, 90), (-14, 72)]),
    Polygon(LINEN, &[(5, 62), (2, 72), (13, 90), (15, 70)]),
    Polygon(IRON, &[(-20, 46), (-20, 67), (-13, 76), (1, 76), (8, 67), (8, 46)]),
    Thread(INK, 5, &[(-11, 61), (8, 61)]),
    Disc(STEEL, (-28, 46), 11),
    Rod(WOOD, 5, &[(27, 4), (31, 90)]),
    Polygon(STEEL, &[(31, 76), (44, 94), (51, 82), (51, 62), (42, 50), (30, 66)]),
    Polygon(STEEL, &[(30, 76), (30, 66), (19, 58), (15, 71), (20, 84)]),
    Disc(STEEL, (24, 36), 9),
];

pub const RIDER: &[FigurePart] = &[
    Polygon(WOOD, &[(-30, 42), (-44, 36), (-47, 12), (-36, 24)]),
    Rod(LINEN, 7, &[(-24, 24), (-28, 0)]),
    Rod(LINEN, 7, &[(8, 24), (8, 0)]),
    Rod(LINEN, 7, &[(14, 28), (29, 20), (26, 7)]),
    Polygon(LINEN, &[(6, 42), (20, 70), (32, 64), (23, 28)]),
    Polygon(LINEN, &[(19, 68), (22, 80), (29, 72), (48, 54), (42, 46), (24, 54)]),
    Thread(INK, 4, &[(29, 65), (29, 60)]),
    Polygon(Cloth, &[(-28, 46), (14, 46), (21, 17), (-35, 17), (-35, 38)]),
    Thread(GOLD, 4, &[(-34, 21), (19, 21)]),
    Polygon(Cloth, &[(-10, 88), (-16, 101), (-32, 96), (-32, 80)]),
    Polygon(GOLD, &[(-20, 70), (0, 70), (2, 42), (-4, 28), (-19, 42)]),
    Disc(GOLD, (-9, 80), 13),
    Thread(INK, 4, &[(-10, 81), (3, 81)]),
    Polygon(GOLD, &[(-8, 47), (-15, 55), (44, 98), (46, 95)]),
];

pub const NINJA: &[FigurePart] = &[
    Polygon(Cloth, &[(-6, 62), (-42, 80), (-36, 66)]),
    Polygon(Cloth, &[(-6, 60), (-40, 60), (-44, 46)]),
    Rod(CHARCOAL, 10, &[(-4, 22), (-18, 10), (-34, 3)]),
    Rod(CHARCOAL, 10, &[(-4, 22), (16, 19), (16, 0)]),
    Polygon(Shade, &[(-8, 46), (16, 40), (8, 16), (-16, 18)]),
    Thread(Cloth, 6, &[(-14, 24), (9, 22)]),
    Disc(CHARCOAL, (7, 56), 17),
    Polygon(SKIN, &[(2, 59), (23, 59), (22, 50), (4, 50)]),
    Thread(INK, 3, &[(7, 56), (12, 54)]),
    Thread(INK, 3, &[(16, 54), (21, 56)]),
    Thread(Cloth, 6, &[(-8, 63), (22, 63)]),
    Rod(LINEN, 4, &[(22, 28), (40, 52), (48, 78)]),
    Disc(CHARCOAL, (21, 28), 6),
];

pub const THIEF: &[FigurePart] = &[
    Polygon(WOOD, &[(-12, 62), (-30, 66), (-43, 54), (-44, 34), (-30, 24), (-12, 34)]),
    Disc(GOLD, (-29, 45), 7),
    LEGS,
    Polygon(Shade, &[(-10, 48), (16, 46), (20, 14), (-20, 14)]),
    Polygon(Cloth, &[(-15, 90), (10, 78), (23, 64), (21, 44), (-2, 41), (-13, 54)]),
    Disc(INK, (9, 58), 12),
    Thread(LINEN, 4, &[(4, 59), (9, 59)]),
    Thread(LINEN, 4, &[(13, 59), (18, 59)]),
    Polygon(IRON, &[(24, 28), (34, 58), (42, 60), (46, 52), (29, 26)]),
    Disc(SKIN, (25, 28), 6),
];

pub const ARCHER: &[FigurePart] = &[
    Rod(LINEN, 6, &[(-22, 52), (-29, 68)]),
    Rod(WOOD, 10, &[(-12, 26), (-23, 54)]),
    TUNIC,
    FACE,
    Polygon(LINEN, &[(-6, 76), (-14, 98), (-24, 99), (-14, 74)]),
    Polygon(Cloth, &[(-19, 66), (-6, 86), (8, 82), (24, 68)]),
    Thread(LINEN, 2, &[(24, 86), (10, 42), (24, 0)]),
    Rod(WOOD, 5, &[(23, 88), (34, 74), (40, 56), (41, 43), (40, 30), (34, 13), (23, -1)]),
    Rod(LINEN, 3, &[(8, 42), (45, 42)]),
    Polygon(STEEL, &[(43, 48), (54, 42), (43, 36)]),
    Disc(SKIN, (10, 42), 5),
];

pub const WIZARD: &[FigurePart] = &[
    Rod(WOOD, 4, &[(31, 0), (33, 66)]),
    Disc(MAGIC, (33, 74), 12),
    Thread(LINEN, 5, &[(28, 76), (32, 80)]),
    Polygon(Cloth, &[(-11, 46), (11, 46), (23, 0), (-25, 0)]),
    Thread(GOLD, 4, &[(-23, 5), (21, 5)]),
    Polygon(Shade, &[(6, 42), (29, 37), (26, 20)]),
    Disc(SKIN, (31, 36), 5),
    Disc(SKIN, (0, 53), 14),
    Thread(INK, 3, &[(2, 56), (2, 51)]),
    Thread(INK, 3, &[(8, 56), (8, 51)]),
    Polygon(LINEN, &[(-9, 47), (13, 47), (10, 32), (2, 18), (-6, 32)]),
    Polygon(Cloth, &[(-15, 64), (-10, 104), (14, 64)]),
    Polygon(Shade, &[(-27, 59), (-14, 68), (13, 68), (23, 59)]),
    Disc(GOLD, (-4, 77), 4),
];

pub const CLERIC: &[FigurePart] = &[
    Rod(GOLD, 4, &[(31, 0), (31, 64)]),
    Rod(LEAF, 9, &[(31, 58), (31, 92)]),
    Rod(LEAF, 9, &[(17, 76), (46, 76)]),
    Thread(LEAF, 9, &[(31, 59), (31, 91)]),
    Polygon(LINEN, &[(-13, 50), (11, 50), (21, 0), (-25, 0)]),
    Polygon(Cloth, &[(-8, 49), (7, 49), (8, 0), (-10, 0)]),
    Rod(LINEN, 9, &[(10, 42), (27, 35)]),
    Disc(SKIN, (31, 35), 5),
    FACE,
    Polygon(Cloth, &[(-14, 68), (-16, 84), (-1, 101), (13, 84), (12, 68)]),
    Thread(GOLD, 5, &[(-1, 69), (-1, 96)]),
];

pub const GUARD: &[FigurePart] = &[
    Rod(WOOD, 4, &[(-26, 0), (-26, 82)]),
    Polygon(STEEL, &[(-26, 100), (-20, 84), (-26, 77), (-32, 84)]),
    TUNIC,
    FACE,
    Polygon(STEEL, &[(-13, 70), (-9, 82), (0, 86), (9, 82), (13, 70)]),
    Polygon(IRON, &[(-22, 65), (-13, 73), (13, 73), (22, 65)]),
    Polygon(STEEL, &[(-10, 52), (15, 57), (40, 52), (40, 8), (15, -2), (-10, 8)]),
    Polygon(Cloth, &[(-4, 47), (15, 51), (34, 47), (34, 12), (15, 5), (-4, 12)]),
    Disc(GOLD, (15, 29), 8),
];

pub const STANDARD_BEARER: &[FigurePart] = &[
    Polygon(Cloth, &[(18, 98), (-44, 96), (-26, 80), (18, 78)]),
    Polygon(Cloth, &[(18, 82), (-26, 82), (-44, 64), (18, 62)]),
    Thread(Cloth, 9, &[(-24, 81), (17, 81)]),
    Polygon(GOLD, &[(-5, 92), (6, 80), (-5, 68), (-16, 80)]),
    Rod(WOOD, 4, &[(20, 0), (20, 100)]),
    Disc(GOLD, (20, 101), 5),
    Rod(CHARCOAL, 8, &[(-10, 12), (-11, 0)]),
    Rod(CHARCOAL, 8, &[(2, 12), (3, 0)]),
    Polygon(Shade, &[(-14, 35), (6, 35), (10, 10), (-18, 10)]),
    Rod(Shade, 7, &[(4, 29), (17, 27)]),
    Disc(SKIN, (20, 27), 5),
    Disc(SKIN, (-4, 45), 13),
    Thread(INK, 3, &[(-2, 47), (-2, 42)]),
    Thread(INK, 3, &[(4, 47), (4, 42)]),
];

pub const SHIELD_BEARER: &[FigurePart] = &[
    TUNIC,
    FACE,
    Polygon(STEEL, &[(-16, 67), (-10, 82), (0, 92), (10, 82), (16, 67)]),
    Disc(Shade, (14, 28), 28),
    Emblem((14, 28), 42),
];

pub const GRAVE: &[FigurePart] = &[
    Polygon(IRON, &[(-20, 0), (-20, 38), (-14, 50), (0, 56), (14, 50), (20, 38), (20, 0)]),
    Thread(Cloth, 7, &[(0, 14), (0, 46)]),
    Thread(Cloth, 7, &[(-11, 34), (11, 34)]),
];

pub const LOST_CROWN: &[FigurePart] = &[
    Polygon(GOLD, &[(-20, 27), (-2, 7), (-15, 3)]),
    Polygon(GOLD, &[(20, 27), (15, 3), (2, 7)]),
    Polygon(GOLD, &[(0, 32), (10, 7), (-10, 7)]),
    Polygon(GOLD, &[(-17, 11), (17, 11), (15, 0), (-15, 0)]),
];
