//! Finding entries by the starts of the words in their names, however many there are.

use destrier_engine::text::searchable;

/// An index of numbered names. A search returns their numbers, in the order that they were added.
#[derive(Debug, Default)]
pub(crate) struct NameIndex {
    numbers: Vec<usize>,
    /// Every word of every name, sorted, each with its name's position in `numbers`.
    words: Vec<(String, usize)>,
}

impl NameIndex {
    pub fn new<'a>(names: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let mut index = Self::default();
        for (place, (number, name)) in names.enumerate() {
            index.numbers.push(number);
            index.words.extend(searchable(name).split(' ').map(|word| (word.to_owned(), place)));
        }
        index.words.sort_unstable();
        index
    }

    /// The names in which each word of `query` starts a word.
    pub fn find(&self, query: &str) -> impl ExactSizeIterator<Item = usize> + use<'_> {
        let query = searchable(query);
        let found = query.split_whitespace().map(|start| self.starting(start));
        let found = found.reduce(|mut places, others| {
            places.retain(|place| others.binary_search(place).is_ok());
            places
        });
        let count = found.as_ref().map_or(self.numbers.len(), Vec::len);
        (0..count).map(move |nth| self.numbers[found.as_ref().map_or(nth, |places| places[nth])])
    }

    fn starting(&self, start: &str) -> Vec<usize> {
        let rest = &self.words[self.words.partition_point(|(word, _)| word.as_str() < start)..];
        let words = &rest[..rest.partition_point(|(word, _)| word.starts_with(start))];
        let mut places: Vec<_> = words.iter().map(|(_, place)| *place).collect();
        places.sort_unstable();
        places.dedup();
        places
    }
}
