jopt_layer(support PUBLIC fmt::fmt Boost::headers PRIVATE TBB::tbb)
