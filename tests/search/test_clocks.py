import dse


def test_a_default_search_for_time_spends_nothing_on_slower_clocks(tiny, tmp_path):
    ranking = dse.search(tiny, "latency,device_ram", settings=["bug=0", "itcm=none"], study=tmp_path / "s", workers=1)
    assert {record.clock_mhz for record in ranking.records} == {216}
    assert {reason.kind for reason in ranking.searches[-1].stopped.values()} == {"stop.settled"}
