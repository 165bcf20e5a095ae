use destrier_engine::Point;
use destrier_engine::view::Reach;

use crate::*;

#[test]
fn a_place_is_read_however_it_is_typed() {
    for typed in ["24,-32", "24, -32", "(24, -32)", "[24,-32]", "24 -32", "24 , \u{2212}32"] {
        let mut table = field("", &[]);
        assert_eq!(table.play(&format!("Aldous move to {typed}")).place("Bayard"), [24, -32]);
        assert_eq!(table.play(&format!("set Bowman at {typed}")).place("Bowman"), [24, -32]);
    }
    assert!(table().refusal("set Bowman at 1,000").message.contains("`[x, y]`"));
    assert_eq!(aldous("at = [3, 4]", "").place("Bayard"), [3, 4]);
}

#[test]
fn distance_is_the_straight_line_to_the_nearest_yard() {
    assert_eq!(field("", &[]).refused("Aldous move to 24,33"), "turn.move");
    assert_eq!(field("", &[("Footman", "2,2")]).refused("Aldous attack Footman"), "attack.roll");
    let mut table = field("", &[("Footman", "2,1")]);
    assert_eq!(table.next_roll("Aldous attack Footman"), "Aldous attack 6@6");
}

#[test]
fn rounding_spoils_no_lance_charge_in_any_direction() {
    for degrees in (0..360).step_by(7) {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        let (x, y) = ((cos * 22.4).round(), (sin * 22.4).round());
        let mut table = field("", &[("Footman", &format!("{x},{y}"))]);
        let script = "Aldous draw Lance\nAldous charge Footman\n  Aldous attack: 1 success";
        assert_eq!(table.next_roll(script), "Aldous damage 9@6", "at {x},{y}");
    }
}

#[test]
fn rough_ground_costs_double_and_is_no_part_of_a_charge() {
    let wood = strip("wood", 10, 20);
    assert_eq!(field(&wood, &[]).refused("Aldous move to 31"), "turn.move");
    assert_eq!(field(&wood, &[]).play("Aldous move toward Footman").place("Aldous"), [0, 40]);
    assert_eq!(
        field(&wood, &[("Footman", "99")]).play("Aldous move toward Footman").place("Aldous"),
        [30, 0]
    );
    assert_eq!(
        field(&wood, &[("Footman", "27")]).refused("Aldous charge Footman"),
        "charge.damage"
    );
    assert_eq!(field(&wood, &[("Aldous", "15")]).refused("Aldous circle 21"), "turn.move");
}

#[test]
fn a_way_skirts_rough_ground_where_that_is_cheaper() {
    let mut table = field(&strip("rough", 1, 50), &[]);
    assert_eq!(table.play("Aldous move to 3,35").place("Aldous"), [3, 35]);
}

#[test]
fn later_ground_lies_on_top_of_earlier() {
    let bridge = ground("bridge", "area = [[9, 4], [15, 4], [15, 8], [9, 8]]");
    let (river, wall) = (strip("water", 10, 14), fence("wall", 12));
    for closed in [river, wall] {
        assert_eq!(
            field(&(bridge.clone() + &closed), &[]).refused("Aldous move to 30"),
            "field.way"
        );
        let mut table = field(&(closed + &bridge), &[]);
        assert_eq!(table.play("Aldous move to 30").place("Aldous"), [30, 0]);
        assert!(table.lines("turn.move")[0].text.contains("31 yards"));
    }
}

const YARD: &str = "line = [[10, -9], [40, -9], [40, 9], [10, 9], [10, -9]]";

#[test]
fn with_no_way_open_a_move_toward_goes_as_far_as_it_can() {
    let mut table = field(&ground("wall", YARD), &[("Footman", "30")]);
    assert_eq!(table.play("Aldous move toward Footman").place("Aldous"), [9, 0]);
    assert_eq!(table.refused("Aldous move toward Footman"), "field.way");
}

#[test]
fn a_move_away_and_a_bolt_veer_along_what_is_in_the_way() {
    let wall = fence("wall", -3);
    let [x, y] =
        field(&wall, &[("Footman", "2")]).play("Aldous move away from Footman").place("Aldous");
    assert_eq!([x, y.abs()], [0, 40]);
    let mut table = field(&wall, &[("Yusuf", "-2")]);
    let [x, y] = table.play("Yusuf pass\n  Yusuf control: botch").place("Fury");
    assert_eq!([x, y.abs()], [-2, 40]);
}

#[test]
fn only_the_gm_puts_anyone_on_closed_ground_and_he_can_wade_out() {
    let mut table = field(&strip("water", 10, 14), &[]);
    assert_eq!(table.refused("Aldous move to 12"), "field.ground");
    assert_eq!(table.refused("set Aldous at 12"), "field.ground");
    table.play("force Aldous move to 12\nnext");
    let entries = table.session.fight().entries();
    let placed = entries.iter().filter(|(_, values)| values.contains_key("anywhere"));
    assert_eq!(placed.count(), 2);
    assert_eq!(table.refused("Aldous move to 51"), "turn.move");
    assert_eq!(table.play("Aldous move to 50").place("Aldous"), [50, 0]);
}

#[test]
fn someone_on_the_very_edge_of_a_bridge_is_not_in_the_water() {
    let bridge = ground("bridge", "area = [[9, 0], [15, 0], [15, 4], [9, 4]]");
    let mut table = field(&(strip("water", 10, 14) + &bridge), &[("Aldous", "12")]);
    table.play("Aldous move to 15,-20");
    assert!(table.lines("field.ground").is_empty());
    assert!(table.lines("turn.move")[0].text.contains("22 yards"));
}

#[test]
fn ground_gives_its_traits_to_whoever_stands_on_it() {
    let mud = "[[trait]]\nname = 'Mud'\neffects = [{ on = 'attack', change = '-2 dice' }]";
    let ground = format!("{}traits = ['Mud']\n{mud}", strip("road", -5, 1));
    let mut table = field(&ground, &[("Footman", "2")]);
    assert_eq!(table.next_roll("Aldous attack Footman"), "Aldous attack 4@6");
    assert_eq!(table.next_roll("Footman attack Bayard"), "Footman attack 4@6");
}

#[test]
fn wheeling_costs_a_quarter_of_the_move_and_counts_for_no_gait() {
    let after = |script: &str| {
        let mut table = field("", &[]);
        table.play(&format!("Aldous move to 4,3\n{script}"));
        table
    };
    assert_eq!(after("").refused("Aldous move to -22,3"), "field.wheel");
    assert_eq!(after("Aldous move to 0").state("Bayard")["gait"], "walking");
    assert_eq!(after("Aldous move to -17,31").place("Aldous"), [-17, 31]);
    assert_eq!(after("Aldous circle 1").refused("Aldous move to -21,3"), "field.wheel");
    assert_eq!(after("set option wheeling no\nAldous move to -31,3").place("Aldous"), [-31, 3]);
}

#[test]
fn a_rank_closes_its_gaps_to_foes_but_not_its_ends() {
    let lance = |footman: &str, bowman: &str, more: &str| {
        let mut table = field("", &[("Footman", footman), ("Bowman", bowman), ("Yusuf", "30")]);
        table.play(&format!("{more}\nAldous draw Lance"));
        let script = "Aldous charge Yusuf\n  Aldous attack: fail";
        let run =
            table.session.run(&destrier_engine::SourceText::new("", script), Default::default());
        run.error.and_then(|error| error.error()?.rule)
    };
    assert_eq!(lance("20,1", "20,-2", ""), Some("field.rank"));
    let third = "add Spearman side levy at 20,0";
    assert_eq!(lance("20,2", "20,-2", third), Some("field.rank"));
    for (footman, bowman, more) in [
        ("20,2", "20,-2", ""),
        ("18", "20", ""),
        ("20", "20,2", ""),
        ("20,1", "20,-1", "set Bowman prone yes"),
        ("20,1", "20,-1", "set Bowman hidden yes"),
        ("20,1", "20,-1", "set Bowman side others"),
    ] {
        assert_eq!(lance(footman, bowman, more), None, "{footman} and {bowman}: {more}");
    }
}

#[test]
fn a_move_goes_round_a_rank() {
    let rank = [("Footman", "2,2"), ("Bowman", "2,-1"), ("Yusuf", "2,-4")];
    assert_eq!(field("", &rank).refused("Aldous circle 36\nAldous move to 4"), "field.rank");
    let mut table = field("", &rank);
    table.play("Aldous move to 4");
    assert!(table.lines("turn.move")[0].text.contains("6 yards"));
}

/// The cast, with spearmen every 3 yards along x = 10, from 45 yards south to 45 north.
fn before_a_long_rank(places: &[(&str, &str)]) -> Table {
    let mut table = field("", places);
    for y in (-45..=45).step_by(3) {
        table.play(&format!("add Spearman as Pike{y} side pikes at 10,{y}"));
    }
    table
}

#[test]
fn nobody_gets_through_a_rank_by_stopping_in_it() {
    for place in ["10", "10,1"] {
        assert_eq!(
            before_a_long_rank(&[]).refused(&format!("Aldous move to {place}")),
            "field.rank"
        );
    }
}

#[test]
fn the_way_round_a_rank_goes_by_its_real_end() {
    let mut table = before_a_long_rank(&[("Footman", "8,1"), ("Aldous", "30")]);
    assert!(table.refusal("Footman move to 12,1").message.contains("is 88 yards"));
    assert!(table.play(&"Footman move toward Aldous\nnext\n".repeat(4)).place("Footman")[0] > 10);
}

#[test]
fn a_forced_move_or_attack_goes_straight_through() {
    let forced = |script: &str| {
        let mut table = field(&strip("water", 10, 14), &[("Footman", "30")]);
        table.play(&format!("force Aldous {script}")).place("Aldous")
    };
    assert_eq!(forced("charge Footman\n  Aldous attack: fail"), [28, 0]);
    assert_eq!(forced("trample Footman\n  Aldous attack: fail"), [28, 0]);
    assert_eq!(forced("move to 20\nAldous move to 40"), [40, 0]);
}

#[test]
fn a_horse_tramples_nobody_across_a_hedge_or_behind_a_rank() {
    let script = "Aldous trample Footman";
    assert_eq!(field(&fence("hedge", 10), &[("Footman", "11")]).refused(script), "trample.roll");
    let places = [("Aldous", "9,1"), ("Footman", "11,1")];
    assert_eq!(before_a_long_rank(&places).refused(script), "trample.roll");
    assert_eq!(before_a_long_rank(&[]).next_roll("Aldous trample Pike0"), "Aldous attack 5@6");
}

#[test]
fn a_horse_that_veers_back_the_way_it_came_wheels_for_it() {
    let corner = ground("wall", "line = [[5, -100], [5, 1], [-20, 1]]");
    let mut table = field(&corner, &[("Aldous", "4,-10"), ("Footman", "1")]);
    assert_eq!(
        table.play("Aldous move to 4\nAldous move away from Footman").place("Aldous"),
        [4, -20]
    );
}

#[test]
fn a_lance_needs_its_run_to_be_straight_and_open() {
    let script = "Aldous draw Lance\nAldous charge Footman";
    let post = ground("wall", "line = [[5, -1], [5, 1]]");
    assert_eq!(field(&post, &[("Footman", "30")]).refused(script), "field.rank");
    assert_eq!(field(&strip("ford", 10, 14), &[("Footman", "30")]).refused(script), "field.rank");
    let mut table = field(&strip("ford", 2, 6), &[("Footman", "30")]);
    assert_eq!(
        table.next_roll(&format!("{script}\n  Aldous attack: 1 success")),
        "Aldous damage 9@6"
    );
}

#[test]
fn bad_ground_is_refused_at_its_line() {
    let lines = CAST.lines().count();
    let many = |piece: &str, count| piece.repeat(count);
    for (ground, line, words) in [
        (ground("wood", "area = [[0, 0], [9, 9], [9, 0], [0, 9]]"), 4, "crosses itself"),
        (ground("wood", "area = [[0, 0], [5, 0], [9, 0]]"), 4, "crosses itself"),
        (ground("wood", "area = [[0, 0], [9, 9], [0, 0]]"), 4, "3 different points"),
        (ground("wood", "line = [[0, 0], [9, 9]]"), 4, "needs an `area`"),
        (ground("hedge", "line = [[0, 0], [9.5, 9]]"), 4, "[9.5, 9]"),
        (strip("water", 50, 60) + "jump = 7", 5, "can be jumped"),
        (fence("hedge", 50) + "traits = ['Mud']", 5, "can't give `traits`"),
        (many(&fence("hedge", 50), 101), 2, "at most 100"),
        (many(&strip("wood", 50, 60), 20), 2, "at most 600 corners"),
    ] {
        let error = Table::load(&format!("{CAST}\n{ground}")).err().unwrap();
        let error = error.error().unwrap();
        assert!(error.message.contains(words), "{}", error.message);
        assert_eq!(error.spot.as_ref().unwrap().line(), lines + line, "{}", error.message);
    }
}

#[test]
fn a_fighter_in_closed_ground_is_refused_at_his_line() {
    for (water, name) in [(strip("water", 29, 31), "Bowman"), (strip("water", -1, 1), "Aldous")] {
        let error = Table::load(&format!("{CAST}\n{water}")).err().unwrap();
        let line = error.error().unwrap().spot.as_ref().unwrap().line();
        assert!(CAST.lines().nth(line - 1).unwrap().contains(name), "{error}");
    }
    assert_eq!(aldous("anywhere = true", &strip("building", -1, 1)).place("Bayard"), [0, 0]);
}

/// Returns whether a point is in the union of some polygons.
fn is_shaded(outlines: &[Vec<[f32; 2]>], x: f32, y: f32) -> bool {
    outlines.iter().any(|outline| {
        let edges = outline.iter().zip(outline.iter().cycle().skip(1));
        let across = edges.filter(|([_, from], [_, to])| (*from > y) != (*to > y));
        across.filter(|([a, b], [c, d])| a + (c - a) * (y - b) / (d - b) > x).count() % 2 == 1
    })
}

#[test]
fn the_reach_that_a_map_shades_is_where_a_move_is_allowed() {
    let ground = [
        ground("building", "area = [[8, 4], [16, 4], [16, 12], [8, 12]]"),
        ground("wood", "area = [[-20, 6], [-4, 8], [-6, 24], [-22, 20]]"),
        ground("hedge", "line = [[-20, -12], [20, -14]]"),
    ];
    let mut table = field(&ground.concat(), &[("Footman", "9,-3"), ("Bowman", "9,-5")]);
    let fight = table.play("Aldous move to 3,1").session.fight();
    let Reach::Outlines(outlines) = fight.reach_of("Bayard").unwrap() else { unreachable!() };
    let yards = || (-42..=42).step_by(3);
    let places: Vec<_> = yards().flat_map(|x| yards().map(move |y| Point::new(x, y))).collect();
    let is_allowed = |place: Point| fight.way_of("Aldous", place).unwrap().unwrap().is_allowed;
    let differs = |place: &&Point| {
        is_allowed(**place) != is_shaded(&outlines, place.x as f32, place.y as f32)
    };
    // They differ only within a yard or so of the outline.
    for place in places.iter().filter(differs) {
        let around =
            [(2, 0), (-2, 0), (0, 2), (0, -2)].map(|(x, y)| Point::new(place.x + x, place.y + y));
        assert!(around.iter().any(|next| is_allowed(*next) != is_allowed(*place)), "{place}");
    }
    assert!(places.iter().filter(|place| is_allowed(**place)).count() > 200);

    let way = fight.way_of("Aldous", Point::new(3, -20)).unwrap().unwrap();
    assert_eq!(
        way.words,
        "21 yards, galloping, 10 more to wheel, jumping the hedge at difficulty 6"
    );
    assert!(way.is_jumping);
}
