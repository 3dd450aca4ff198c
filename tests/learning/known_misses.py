"""The cases that the fitted learner gets wrong. Each is a fault to mend, with the right result in
its test. They are strict: a refit that mends one fails until its line is deleted."""

KNOWN_MISSES = {
    "test_things_compared_in_columns_are_a_record_each": "two columns lose to the page",
    "test_an_entry_is_read[a number that could be either of two]": "one of the two is guessed",
    "test_a_heading_within_a_list_holds_for_the_entries_under_it[Table {}-expected1]": (
        "a numbered heading is too weak for a category"
    ),
    "test_featured_entries_belong_to_the_list_under_them": "only the featured ones are read",
    "test_an_id_alone_makes_no_product": "a hidden id and a heading make a record",
    "test_a_table_of_delivery_charges_lists_no_things": "the charges are read as things",
    "test_a_page_is_read[a list as the rows of a table]": "each cell becomes an item",
    "test_a_page_is_read[a portrait before the picture]": "the first picture wins",
    "test_a_page_is_read[one label under two headings]": "the first section wins",
    "test_a_page_is_read[all the rows under a heading]": "only the first row is taken",
    "test_a_page_is_read[prices only of other things]": "a related thing's price is given",
    "test_a_value_that_a_later_page_lacks_is_not_taken_from_beside_it[a trail]": (
        "the trail's last item is taken when its category is gone"
    ),
}
