//! Decoding, comparing and wording text.

use std::borrow::Cow;
use std::fmt::Display;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub const QUOTES: [char; 4] = ['"', '\u{201c}', '\u{201d}', '\u{201e}'];

/// A file's text with `\n` for line ends, whatever its encoding, or why it isn't text.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    decode_guessing(bytes).map(|(text, _)| text)
}

/// Decodes like [`decode`], and also names the encoding if it had to be guessed.
pub fn decode_guessing(bytes: &[u8]) -> Result<(String, Option<&'static str>), String> {
    let guess = (Encoding::for_bom(bytes).is_none() && str::from_utf8(bytes).is_err()).then(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        // A hint of a Western country would rule out every Central European encoding.
        detector.guess(None, Utf8Detection::Deny)
    });
    let (text, _, damaged) = guess.unwrap_or(UTF_8).decode(bytes);
    if let Some(at) = text.find(|c| c == '\0' || (damaged && c == char::REPLACEMENT_CHARACTER)) {
        let line = text[..at].matches('\n').count() + 1;
        return Err(format!("line {line} isn't text that can be read; save the file as UTF-8"));
    }
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    Ok((text.replace("\r\n", "\n").replace('\r', "\n"), guess.map(Encoding::name)))
}

/// The form in which names compare: free of letter case, spacing and quotation marks.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return squeezed(text.bytes().map(|byte| byte.to_ascii_lowercase().into()), text.len());
    }
    let text = nfkc(text);
    squeezed(text.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase), text.len())
}

#[cfg(not(target_family = "wasm"))]
fn nfkc(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkc(text).collect()
}

#[cfg(not(target_family = "wasm"))]
fn nfkd(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfkd(text).collect()
}

#[cfg(target_family = "wasm")]
fn nfkd(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKD").into()
}

/// A browser has Unicode's tables already, so the site needn't download them.
#[cfg(target_family = "wasm")]
fn nfkc(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFKC").into()
}

fn squeezed(letters: impl Iterator<Item = char>, length: usize) -> String {
    let mut folded = String::with_capacity(length);
    for c in letters {
        match c {
            '\u{2018}' | '\u{2019}' => folded.push('\''),
            '\u{200b}' | '\u{feff}' => {}
            c if QUOTES.contains(&c) => {}
            c if !c.is_whitespace() => folded.push(c),
            _ if folded.is_empty() || folded.ends_with(' ') => {}
            _ => folded.push(' '),
        }
    }
    folded.truncate(folded.trim_end().len());
    folded
}

/// The form in which keys and fixed words compare: `Melee Defense` is `melee_defence`.
pub fn keyword(text: &str) -> String {
    let word = fold(text).replace([' ', '-'], "_");
    let is_american = word.contains("defense") || word.contains("armor");
    if is_american { word.replace("defense", "defence").replace("armor", "armour") } else { word }
}

/// Lower-case words without punctuation: `Melee (Light)` and `melee: light` are `melee light`.
pub fn plain(text: &str) -> String {
    without_punctuation(&keyword(&text[..text.floor_char_boundary(4 * crate::limits::NAME_CHARS)]))
}

/// The form in which a search compares text: [`plain`] and without accents, so that `agnes` finds
/// `Agnès`. Text of any length is kept whole.
pub fn searchable(text: &str) -> String {
    if text.is_ascii() {
        return respelled(text);
    }
    let mut bare = String::with_capacity(text.len());
    for c in nfkd(&fold(text)).chars() {
        // Unicode doesn't split these letters into a plain letter and an accent.
        match c {
            'æ' => bare.push_str("ae"),
            'œ' => bare.push_str("oe"),
            'þ' => bare.push_str("th"),
            'ð' | 'đ' => bare.push('d'),
            'ł' => bare.push('l'),
            'ø' => bare.push('o'),
            '\u{300}'..='\u{36f}' => {}
            c => bare.push(c),
        }
    }
    respelled(&bare)
}

/// Gives one spelling to words that have two. The Stable writes "maneuver". A name such as Gray or
/// Saber is left alone, or its first letters would no longer find it.
fn respelled(text: &str) -> String {
    const SPELLINGS: [(&str, &str); 5] = [
        ("manoeuvre", "maneuver"),
        ("color", "colour"),
        ("honor", "honour"),
        ("favor", "favour"),
        ("offense", "offence"),
    ];
    let respell = |text: String, (from, to): (&str, &str)| {
        if text.contains(from) { text.replace(from, to) } else { text }
    };
    SPELLINGS.into_iter().fold(without_punctuation(&keyword(text)), respell)
}

fn without_punctuation(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// A file name made from the start of a title, as `martas-charge`. It keeps only the characters for
/// which `is_letter` holds.
pub fn file_stem(title: &str, is_letter: fn(char) -> bool) -> Option<String> {
    let title: String =
        title.to_lowercase().replace(['\'', '\u{2019}'], "").chars().take(40).collect();
    let words: Vec<_> = title.split(|c| !is_letter(c)).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-"))
}

/// The likeliest thing meant by a word that matches none of `known`.
pub fn closest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = keyword(typed).chars().take(crate::limits::NAME_CHARS).collect();
    let likeness = |word: &str| {
        let word = keyword(word);
        let part =
            typed.len() > 2 && word.len() > 2 && (word.contains(&typed) || typed.contains(&word));
        strsim::normalized_damerau_levenshtein(&typed, &word).max(if part { 0.6 } else { 0.0 })
    };
    let scored = known.into_iter().map(|word| (likeness(word), word));
    scored
        .filter(|(score, _)| *score >= 0.55)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, word)| word)
}

/// Whether `typed` is a typo for `known`: a letter or two away. Short words are too alike to tell.
pub fn is_typo(typed: &str, known: &str) -> bool {
    let slips = match typed.chars().count() {
        ..4 => 0,
        4..8 => 1,
        _ => 2,
    };
    (1..=slips).contains(&strsim::damerau_levenshtein(typed, known))
}

/// Whether a terminal would obey `c` rather than show it.
pub fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe to print on one line of a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return text.into();
    }
    let shown = |c: char| match c {
        '\n' | '\t' => ' ',
        c if is_hidden(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(shown).collect::<String>().into()
}

/// Text that a spreadsheet won't run as a formula.
pub fn cell(text: &str) -> Cow<'_, str> {
    let runs =
        text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if runs { format!("'{text}").into() } else { text.into() }
}

/// What someone typed, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    let start: String = text.chars().take(60).collect();
    format!("`{}{}`", printable(&start), if start.len() < text.len() { "…" } else { "" })
}

/// A name as a command should spell it.
pub fn quoted(name: &str) -> Cow<'_, str> {
    if name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric) {
        name.into()
    } else {
        format!("\"{}\"", name.replace(QUOTES, "")).into()
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A name's possessive, as "Marta's" or "Reavers'".
pub fn possessive(name: &str) -> String {
    if name.ends_with('s') { format!("{name}'") } else { format!("{name}'s") }
}

/// A count with its noun, as `1 Wound` or `2 Wounds`.
pub fn counted(count: impl Display, one: &str, many: &str) -> String {
    let count = count.to_string();
    let word = if matches!(count.as_str(), "1" | "+1" | "-1") { one } else { many };
    format!("{count} {word}")
}

/// A name without its final number: `Guard 3` gives `Guard`.
pub fn unnumbered(name: &str) -> &str {
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u16>().is_ok());
    numbered.map_or(name, |(stem, _)| stem)
}

/// `Guard 2`, `Guard 3` and so on, without end. A long `name` is cut to leave room for the number.
pub fn numbered_names(name: &str) -> impl Iterator<Item = String> {
    (2_usize..).map(move |number| {
        let number = format!(" {number}");
        let stem: String = name.chars().take(crate::limits::NAME_CHARS - number.len()).collect();
        stem.trim_end().to_owned() + &number
    })
}

/// Returns `name`, or else the first of its `numbered_names` that isn't taken.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = std::iter::once(name.to_owned()).chain(numbered_names(name));
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

/// The plural of a name, as `Spearmen` or `Riders of the Mark`. A plural name is left as it is.
pub fn plural(name: &str) -> String {
    let head = [" of ", " at ", "-at-", " with "].iter().filter_map(|joint| name.find(joint)).min();
    let (head, rest) = name.split_at(head.unwrap_or(name.len()));
    let last_word = head.rsplit(' ').next().unwrap_or_default().to_ascii_lowercase();
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| last_word.ends_with(ending));
    let (dropped, ending) = match &*last_word {
        "german" | "human" | "norman" | "ottoman" | "roman" | "shaman" => (0, "s"),
        _ if ends_in(&["man"]) => (2, "en"),
        _ if ends_in(&["wolf", "elf", "thief"]) => (1, "ves"),
        _ if ends_in(&["y"]) && !ends_in(&["ay", "ey", "oy", "uy"]) => (1, "ies"),
        _ if ends_in(&["ss", "sh", "ch", "x"]) => (0, "es"),
        _ if ends_in(&["s", "men", "folk"]) => (0, ""),
        _ => (0, "s"),
    };
    format!("{}{ending}{rest}", &head[..head.len() - dropped])
}

/// Puts the verb that opens `words` in the plural, and any that follows `, and` or `, but`:
/// `stumbles, and goes on` becomes `stumble, and go on`.
pub fn in_the_plural(words: &str) -> String {
    let clause = |(nth, clause): (usize, &str)| match clause.split_once(' ') {
        _ if nth == 0 => with_plural_verb(clause),
        Some((joint @ ("and" | "but"), rest)) if !opens_with_a_subject(rest) => {
            format!("{joint} {}", with_plural_verb(rest))
        }
        _ => clause.to_owned(),
    };
    words.split(", ").enumerate().map(clause).collect::<Vec<_>>().join(", ")
}

fn opens_with_a_subject(clause: &str) -> bool {
    !clause.starts_with(char::is_lowercase)
        || ["its ", "his ", "this "].iter().any(|word| clause.starts_with(word))
}

fn with_plural_verb(words: &str) -> String {
    let (verb, rest) = words.split_at(words.find([' ', ',']).unwrap_or(words.len()));
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| verb.ends_with(ending));
    let (stem, ending) = match verb {
        "is" => ("are", ""),
        "isn't" => ("aren't", ""),
        "has" => ("have", ""),
        "hasn't" => ("haven't", ""),
        "doesn't" => ("don't", ""),
        "dies" | "lies" | "ties" => (&verb[..3], ""),
        _ if ends_in(&["sses", "shes", "ches", "xes", "oes"]) => (&verb[..verb.len() - 2], ""),
        _ if ends_in(&["ies"]) => (&verb[..verb.len() - 3], "y"),
        _ => (verb.strip_suffix('s').unwrap_or(verb), ""),
    };
    format!("{stem}{ending}{rest}")
}

/// Gives `words`, which open with a verb in the singular, the number of their subject.
pub fn agreeing(is_plural: bool, words: &str) -> String {
    if is_plural { in_the_plural(words) } else { words.to_owned() }
}

/// Joins `items` as `a, b or c`, where `joint` is `or`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, joint: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joint} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A whole percentage even near 0 and 100, for a chance that is only sampled or has little room.
/// It is "0%" or "100%" only for a certainty.
pub fn whole_percent(chance: f64) -> String {
    let (least, most) = (f64::from(chance > 0.0), 100.0 - f64::from(chance < 1.0));
    format!("{}%", (chance * 100.0).round().max(least).min(most) as u8)
}

/// A chance as a whole percentage, with tenths below 1% and above 99%. It is "0%" or "100%" only
/// for a certainty.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        // The outcomes of a certainty may add up to a hair less than 1.
        p if p >= 100.0 - 1e-10 => "100%".to_owned(),
        p if p >= 99.95 => ">99.9%".to_owned(),
        p if p > 0.0 && p < 0.05 => "<0.1%".to_owned(),
        p if (0.05..0.95).contains(&p) || p > 99.05 => format!("{p:.1}%"),
        _ => whole_percent(chance),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_reads_alike() {
        let text = "name = \"Zoë\"\r\n";
        let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let files = [
            [b"\xef\xbb\xbf", text.as_bytes()].concat(),
            [b"\xff\xfe", &wide[..]].concat(),
            b"name = \"Zo\xeb\"\r".to_vec(),
        ];
        for file in files {
            assert_eq!(decode(&file).unwrap(), "name = \"Zoë\"\n");
        }
        assert!(decode(&wide).unwrap_err().contains("save the file as UTF-8"));
        assert!(decode(b"PK\x03\x04\0\0\0\0\0\0").is_err());
    }

    #[test]
    fn a_code_page_is_told_and_named() {
        assert_eq!(
            decode_guessing(b"W\xb3adys\xb3aw"),
            Ok(("Władysław".into(), Some("windows-1250")))
        );
        assert_eq!(decode(b"Ren\xe9,2").unwrap(), "René,2");
        assert_eq!(decode_guessing("René".as_bytes()), Ok(("René".into(), None)));
    }

    #[test]
    fn names_fold_across_case_spacing_and_composition() {
        assert_eq!(fold("  ZOE\u{308}  “the” Bold "), fold("Zoë the bold"));
        assert_eq!(fold("ΟΔΥΣΣΕΥΣ"), fold("Οδυσσευς"));
        assert_eq!(keyword("Melee Defense"), "melee_defence");
    }

    #[test]
    fn a_search_ignores_accents_and_american_spelling() {
        assert_eq!(searchable("Agnès of Łódź"), "agnes of lodz");
        assert_eq!(searchable("Æthelræd’s ARMOR (heavy)"), "aethelraed s armour heavy");
        assert_eq!(searchable("Honor, manœuvres"), searchable("honour maneuvers"));
        assert!(searchable("Gray Saber").starts_with(&searchable("gray sabe")));
        assert!(searchable(&("word ".repeat(1000) + "Défense")).ends_with(" defence"));
    }

    #[test]
    fn a_chance_is_a_whole_percentage_except_near_the_ends() {
        let low = [0.0, 1e-9, 0.004, 0.0096, 0.042, 0.678];
        assert_eq!(low.map(percent), ["0%", "<0.1%", "0.4%", "1%", "4%", "68%"]);
        let high = [0.9904, 0.996, 0.99999, 1.0 - 1e-15, 1.0];
        assert_eq!(high.map(percent), ["99%", "99.6%", ">99.9%", "100%", "100%"]);
        for chance in (1..100_000).map(|step| f64::from(step) / 1e5) {
            let shown = percent(chance);
            assert!(shown != "0%" && shown != "100%" && !shown.ends_with(".0%"), "{chance}");
        }
    }

    #[test]
    fn a_numbered_name_is_never_too_long() {
        assert_eq!(unused_name("Guard", |name| ["Guard", "Guard 2"].contains(&name)), "Guard 3");
        let longest = "é".repeat(crate::limits::NAME_CHARS);
        let tenth = numbered_names(&longest).nth(8);
        assert_eq!(tenth, Some("é".repeat(crate::limits::NAME_CHARS - 3) + " 10"));
    }

    #[test]
    fn a_verb_agrees_with_a_group() {
        let verbs =
            ["is out", "misses Wat", "parries", "dies", "goes on", "collapses", "can't ride"];
        let plural = ["are out", "miss Wat", "parry", "die", "go on", "collapse", "can't ride"];
        assert_eq!(verbs.map(in_the_plural), plural);
        let verbs = ["readies an attack", "flies", "hasn't moved", "doesn't act"];
        let plural = ["ready an attack", "fly", "haven't moved", "don't act"];
        assert_eq!(verbs.map(in_the_plural), plural);
    }

    #[test]
    fn every_verb_of_a_group_agrees_but_no_other_word_changes() {
        for (one, many) in [
            ("stumbles, and goes no further", "stumble, and go no further"),
            ("falls, but isn't hurt, and is up", "fall, but aren't hurt, and are up"),
            ("rears, and its rider falls", "rear, and its rider falls"),
            ("charges, but Piers dodges", "charge, but Piers dodges"),
            ("drops spears, bows and arrows", "drop spears, bows and arrows"),
        ] {
            assert_eq!(in_the_plural(one), many);
        }
    }

    #[test]
    fn a_name_has_its_plural() {
        let names = ["Spearman", "Norman", "Grey Wolf", "Levy", "Man-at-arms", "Red riders"];
        let plurals = ["Spearmen", "Normans", "Grey Wolves", "Levies", "Men-at-arms", "Red riders"];
        assert_eq!(names.map(plural), plurals);
    }

    #[test]
    fn the_closest_word_is_near_or_none() {
        assert_eq!(closest("brwan", ["agility", "brawn"]), Some("brawn"));
        assert_eq!(closest("colour", ["agility", "brawn"]), None);
    }
}
