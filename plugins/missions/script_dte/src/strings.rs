//! Which of the language's strings each mission shows. The original keeps these numbers in its program.

/// The id of mission 1's date. The others follow it.
const FIRST_DATE: usize = 978;
/// The last mission that has a date.
const LAST_DATED: usize = 28;
/// The file of the second half of mission 25, whose objectives come last.
const SECOND_HALF: usize = 251;

/// The ids of the objectives of each mission, from mission 1.
const OBJECTIVES: [&[usize]; 36] = [
    &[297, 300],
    &[403, 404, 450, 451, 452, 885, 886],
    &[467, 468, 469, 470, 471, 472],
    &[405, 406, 453, 454, 455],
    &[465, 466, 770, 771, 772],
    &[407, 408, 409],
    &[478, 479, 480, 481, 482, 483, 484, 638],
    &[416, 417, 418, 419, 456],
    &[395, 396, 397, 398, 399, 400, 401, 402, 806, 807],
    &[410, 411, 412, 413, 414, 415, 1384],
    &[625, 626, 627, 628, 629, 630, 631],
    &[457],
    &[596, 597, 598, 599, 600, 601, 602, 603, 604],
    &[458, 459, 460, 461, 462, 463, 464, 639],
    &[390, 391, 392, 393, 889, 890],
    &[302, 303, 304, 305, 306, 640],
    &[605, 606, 607, 608, 609, 610, 641],
    &[611, 612, 613, 614, 615, 642, 887, 888],
    &[616, 617, 618, 619, 620, 621],
    &[633, 634, 635, 636, 637, 1018, 1019, 1020, 1021, 1245],
    &[891, 892, 893, 894, 895, 896, 897],
    &[],
    &[1246, 1247, 1248, 1249, 1250, 1251, 1252, 1253],
    &[900, 901, 902, 903, 904, 905],
    &[1022, 1023, 1024, 1025],
    &[952, 953, 954, 955, 956, 957, 958, 959],
    &[906, 907, 908, 909, 910, 911],
    &[1008, 1009, 1010, 1011, 1012, 1013, 1014, 1015, 1016, 1017],
    &[968, 969, 970, 971, 972, 973, 974, 975, 977],
    &[912, 913, 914, 915],
    &[916, 917, 918, 919, 920, 921, 922],
    &[1030, 1031],
    &[1033, 1032, 1034, 1035],
    &[1036, 1037, 1038, 1039, 1040, 1041, 1042],
    &[1028, 1029],
    &[1026, 1027, 1043],
];

pub fn date(mission: usize) -> Option<usize> {
    let mission = if mission == SECOND_HALF { 25 } else { mission };
    if (1..=LAST_DATED).contains(&mission) { Some(FIRST_DATE + mission - 1) } else { None }
}

pub fn objectives(mission: usize) -> &'static [usize] {
    match mission {
        SECOND_HALF => OBJECTIVES[35],
        1..=35 => OBJECTIVES[mission - 1],
        _ => &[],
    }
}
