//! Finds the sets of object files that make a whole program.

use std::collections::BTreeSet;

use object::{Object, ObjectSymbol};

use super::sources::{folder_of, looks_stale};

/// Enough for any honest mix of old and new files, and a bound on the search.
const MAX_SETS_PER_MAIN: usize = 8;
const MAX_STEPS: usize = 10_000;

/// What one compiled source file offers and needs.
pub struct Unit {
    pub source: String,
    strong: BTreeSet<String>,
    /// Inline functions and templates, which may be defined many times.
    weak: BTreeSet<String>,
    needed: BTreeSet<String>,
}

impl Unit {
    pub fn read(source: &str, object: &[u8]) -> object::Result<Self> {
        let mut unit = Self {
            source: source.to_owned(),
            strong: BTreeSet::new(),
            weak: BTreeSet::new(),
            needed: BTreeSet::new(),
        };
        for symbol in object::File::parse(object)?
            .symbols()
            .filter(|symbol| symbol.is_global())
        {
            let is_unique = matches!(symbol.flags(), object::SymbolFlags::Elf { st_info, .. } if st_info >> 4 == object::elf::STB_GNU_UNIQUE);
            let set = match (
                symbol.is_undefined(),
                symbol.is_weak() || symbol.is_common() || is_unique,
            ) {
                (true, _) => &mut unit.needed,
                (false, true) => &mut unit.weak,
                (false, false) => &mut unit.strong,
            };
            set.insert(String::from_utf8_lossy(symbol.name_bytes()?).into_owned());
        }
        Ok(unit)
    }

    pub fn has_main(&self) -> bool {
        self.strong.contains("main")
    }

    fn defines(&self, symbol: &str) -> bool {
        self.strong.contains(symbol) || self.weak.contains(symbol)
    }
}

/// For each `main`, the ways to supply what it needs with nothing defined twice. Each set lists
/// indices into `units`, its `main` first. Sets with fewer stale-looking files come first, and
/// each `main` gets a turn before any gets a second.
pub fn link_sets(units: &[Unit]) -> Vec<Vec<usize>> {
    let mut sets = Vec::new();
    for main in (0..units.len()).filter(|&index| units[index].has_main()) {
        let mut search = Search {
            units,
            found: Vec::new(),
            steps: 0,
        };
        search.complete(&mut vec![main]);
        if search.found.is_empty() {
            // The linker will say what clashes, as it would to the student.
            search.found.push(
                [main]
                    .into_iter()
                    .chain((0..units.len()).filter(|&other| !units[other].has_main()))
                    .collect(),
            );
        }
        sets.extend(search.found.into_iter().enumerate());
    }
    sets.sort_by_key(|(rank, set)| {
        let stale = set
            .iter()
            .filter(|&&index| looks_stale(&units[index].source));
        (stale.count(), *rank)
    });
    sets.into_iter().map(|(_, set)| set).collect()
}

struct Search<'a> {
    units: &'a [Unit],
    found: Vec<Vec<usize>>,
    steps: usize,
}

impl Search<'_> {
    fn complete(&mut self, chosen: &mut Vec<usize>) {
        self.steps += 1;
        if self.found.len() >= MAX_SETS_PER_MAIN || self.steps > MAX_STEPS {
            return;
        }
        let units = self.units;
        let needed = chosen.iter().flat_map(|&index| &units[index].needed);
        let missing =
            needed.filter(|symbol| !chosen.iter().any(|&index| units[index].defines(symbol)));
        let providers = |symbol: &String| {
            (0..units.len())
                .filter(|&index| !units[index].has_main() && units[index].defines(symbol))
                .collect::<Vec<_>>()
        };
        // What no file provides must come from a library, and the linker will see to that.
        let Some(mut providers) = missing
            .map(providers)
            .find(|providers| !providers.is_empty())
        else {
            self.found.push(chosen.clone());
            return;
        };
        let home = folder_of(&units[chosen[0]].source);
        providers.sort_by_key(|&index| {
            (
                looks_stale(&units[index].source),
                folder_of(&units[index].source) != home,
            )
        });
        for provider in providers {
            if chosen
                .iter()
                .all(|&index| units[index].strong.is_disjoint(&units[provider].strong))
            {
                chosen.push(provider);
                self.complete(chosen);
                chosen.pop();
            }
        }
    }
}
