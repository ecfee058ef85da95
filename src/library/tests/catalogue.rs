use super::*;

#[test]
fn a_query_narrows_and_orders_the_rows() {
    let (_folder, home, mut library) = empty_library();
    home.keep(&named("Plan 10")).unwrap();
    home.keep(&named("plan 9")).unwrap();
    let short =
        Program { name: "Plan".to_owned(), author: "Zoë".to_owned(), routines: Vec::new(), ..sample("turtle") };
    library.import(&short.into()).unwrap();
    let rows = catalogue(library.entries(), Vec::new());
    let found = |search: &str, shelf: Option<Shelf>, order: SortOrder| -> Vec<&str> {
        let query = CatalogueQuery { section: Section::Programs, shelf, search: search.to_owned(), order };
        let score = |entry: &home::Entry| (entry.title() == "Plan 10").then_some(0.4);
        query.find(&rows, score).into_iter().map(|index| rows[index].title.as_str()).collect()
    };
    assert_eq!(found("PLAN", Some(Shelf::Mine), SortOrder::Name), ["plan 9", "Plan 10"]);
    assert_eq!(found("PLAN", Some(Shelf::Mine), SortOrder::Score), ["Plan 10", "plan 9"]);
    assert_eq!(found("zoe classic", None, SortOrder::Name), ["Plan"]);
    assert_eq!(found("", None, SortOrder::Tiles)[0], "Plan");
    assert_eq!(found("", Some(Shelf::Imported), SortOrder::Newest), ["Plan"]);
}
